package socket

import (
	"fmt"
	"strings"

	"golang.org/x/sys/windows"
)

// describe reads a security descriptor's text, with this process's user for its one argument.
func describe(format string) (*windows.SECURITY_DESCRIPTOR, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	return windows.SecurityDescriptorFromString(fmt.Sprintf(format, user.User.Sid))
}

func isOurs(handle windows.Handle) bool {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return false
	}
	descriptor, err := windows.GetSecurityInfo(handle, windows.SE_KERNEL_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return false
	}
	owner, _, err := descriptor.Owner()
	return err == nil && owner != nil && owner.Equals(user.User.Sid)
}

// Private keeps other users out of a folder and all that it holds. The system and administrators, like root, keep their access.
func Private(folder string) error {
	descriptor, err := describe("D:P(A;OICI;FA;;;%s)(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)")
	if err != nil {
		return err
	}
	// Setting a list walks the whole folder.
	old, err := windows.GetNamedSecurityInfo(folder, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err == nil && entries(old) == entries(descriptor) {
		return nil
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	return windows.SetNamedSecurityInfo(folder, windows.SE_FILE_OBJECT,
		windows.DACL_SECURITY_INFORMATION|windows.PROTECTED_DACL_SECURITY_INFORMATION, nil, nil, list, nil)
}

// entries returns a descriptor's list as text, without the flags that Windows adds to it.
func entries(descriptor *windows.SECURITY_DESCRIPTOR) string {
	_, list, _ := strings.Cut(descriptor.String(), "(")
	return list
}
