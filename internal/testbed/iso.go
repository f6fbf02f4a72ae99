package testbed

import (
	"bytes"
	"context"
	"debug/pe"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
)

// Edition is a system on a [WindowsISO]. More holds properties of its image, such as "WINDOWS/ARCH=12".
type Edition struct {
	Name, ID string
	More     []string
}

// Tool runs a program that `make backend-packages` installs, in a folder, and returns what it printed. It has to succeed.
func Tool(t TB, dir string, argv ...string) []byte {
	t.Helper()
	skipIfShort(t, "it needs "+argv[0])
	if _, err := exec.LookPath(argv[0]); err != nil {
		Unavailable(t, argv[0]+" is missing: run `make backend-packages`")
	}
	var said bytes.Buffer
	cmd := exec.CommandContext(context.Background(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Stderr = dir, &said
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%s", argv, err, out, &said)
	}
	return out
}

// WindowsISO makes windows.iso in an empty folder, laid out as Microsoft's are, from the folder "disc" that it leaves there.
// Its editions are empty, and it boots [standIn] by UEFI.
func WindowsISO(t TB, dir string, editions ...Edition) string {
	t.Helper()
	Tool(t, dir, "mkdir", "-p", "empty", "disc/sources", "EFI/BOOT")
	for _, e := range editions {
		argv := []string{"wimlib-imagex", "append", "empty", "disc/sources/install.wim", e.Name, "--create"}
		for _, property := range append([]string{"WINDOWS/EDITIONID=" + e.ID, "WINDOWS/ARCH=9", "WINDOWS/VERSION/MAJOR=10",
			"WINDOWS/INSTALLATIONTYPE=Client", "WINDOWS/LANGUAGES/DEFAULT=en-US"}, e.More...) {
			argv = append(argv, "--image-property", property)
		}
		Tool(t, dir, argv...)
	}
	if err := os.WriteFile(filepath.Join(dir, "EFI", "BOOT", "BOOTX64.EFI"), efiProgram(standIn), 0o600); err != nil {
		t.Fatalf("%v", err)
	}
	Tool(t, dir, "mformat", "-C", "-f", "1440", "-i", "disc/efisys.bin", "::")
	Tool(t, dir, "mcopy", "-s", "-i", "disc/efisys.bin", "EFI", "::")
	Tool(t, dir, "genisoimage", "-udf", "-b", "efisys.bin", "-no-emul-boot", "-eltorito-alt-boot",
		"-e", "efisys.bin", "-no-emul-boot", "-o", "windows.iso", "disc")
	return filepath.Join(dir, "windows.iso")
}

// standIn waits for a key, as an ISO of Windows does, and turns the screen blue. At the power button it switches the machine off.
var standIn = []byte{
	0x48, 0x83, 0xec, 0x38, // sub rsp, 56
	0x48, 0x8b, 0x5a, 0x30, // mov rbx, [rdx+ConIn]
	0x48, 0x8b, 0x72, 0x40, // mov rsi, [rdx+ConOut]
	0xf4,             // key: hlt
	0x48, 0x89, 0xd9, // mov rcx, rbx
	0x48, 0x8d, 0x54, 0x24, 0x28, // lea rdx, [rsp+40]
	0xff, 0x53, 0x08, // call [rbx+ReadKeyStroke]
	0x48, 0x85, 0xc0, // test rax, rax
	0x75, 0xef, // jnz key
	0x66, 0xba, 0x02, 0x06, 0x66, 0xb8, 0x00, 0x01, 0x66, 0xef, // out PM1_EN, PWRBTN
	0x48, 0x89, 0xf1, 0xba, 0x1f, 0, 0, 0, 0xff, 0x56, 0x28, // SetAttribute(rsi, white on blue)
	0x48, 0x89, 0xf1, 0xff, 0x56, 0x30, // ClearScreen(rsi)
	0x66, 0xba, 0x00, 0x06, // mov dx, PM1_STS
	0xf4,       // button: hlt
	0x66, 0xed, // in ax, dx
	0xf6, 0xc4, 0x01, // test ax, PWRBTN
	0x74, 0xf8, // jz button
	0xb2, 0x04, 0x66, 0xb8, 0x00, 0x20, 0x66, 0xef, // out PM1_CNT, SLP_EN
	0xeb, 0xfe, // jmp to itself
}

// efiProgram wraps a little code that runs at any address.
func efiProgram(code []byte) []byte {
	const page, headerAt = 0x1000, 0x40
	file := make([]byte, 2*page)
	copy(file, "MZ")
	file[0x3c] = headerAt
	head := append(file[:headerAt], "PE\x00\x00"...)
	for _, part := range []any{
		pe.FileHeader{Machine: pe.IMAGE_FILE_MACHINE_AMD64, NumberOfSections: 1, SizeOfOptionalHeader: 240, Characteristics: pe.IMAGE_FILE_EXECUTABLE_IMAGE},
		pe.OptionalHeader64{Magic: 0x20b, AddressOfEntryPoint: page, SectionAlignment: page, FileAlignment: page, SizeOfImage: 2 * page,
			SizeOfHeaders: page, Subsystem: pe.IMAGE_SUBSYSTEM_EFI_APPLICATION, NumberOfRvaAndSizes: 16},
		pe.SectionHeader32{VirtualSize: page, VirtualAddress: page, SizeOfRawData: page, PointerToRawData: page,
			Characteristics: pe.IMAGE_SCN_CNT_CODE | pe.IMAGE_SCN_MEM_EXECUTE | pe.IMAGE_SCN_MEM_READ},
	} {
		head, _ = binary.Append(head, binary.LittleEndian, part) // Their sizes are fixed.
	}
	copy(file[page:], code)
	return file
}
