package vm

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ulikunitz/xz"

	"github.com/cubicle-computer/cubicle/internal/backend/vm/vminit"
)

// modules are all loaded at boot, since a guest has no modprobe: the devices, what the
// agent's redirect needs, and what programs often expect. The kernel has some built in.
var modules = strings.Fields(`virtio_pci virtio_console virtio_blk virtio_balloon ext4
	nft_chain_nat nft_redir nft_reject_inet nft_ct dummy
	overlay loop tun veth fuse unix_diag tcp_diag udp_diag`)

var dependsOn = regexp.MustCompile("\x00depends=([^\x00]*)")

// packModules takes those of a folder, each after what it depends on. They are unpacked here, where that is fast.
func packModules(dir, to string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	fold := strings.NewReplacer("-", "_", ".ko.xz", "").Replace
	left := map[string]string{}
	for _, e := range entries {
		left[fold(e.Name())] = filepath.Join(dir, e.Name())
	}
	var archive bytes.Buffer
	addToInitrd(&archive, vminit.ModuleDir, folderMode, nil)
	var add func(names []string) error
	add = func(names []string) error {
		for _, name := range names {
			file := left[fold(name)]
			delete(left, fold(name))
			if file == "" {
				continue
			}
			code, err := readXZ(file)
			if needs := dependsOn.FindSubmatch(code); needs != nil {
				err = add(strings.Split(string(needs[1]), ","))
			}
			if err != nil {
				return err
			}
			addToInitrd(&archive, fmt.Sprintf("%s/%09d-%s", vminit.ModuleDir, archive.Len(), name), programMode, code)
		}
		return nil
	}
	if err := add(modules); err != nil {
		return err
	}
	return os.WriteFile(to, archive.Bytes(), 0o644)
}

func readXZ(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	plain, err := xz.NewReader(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return io.ReadAll(plain)
}
