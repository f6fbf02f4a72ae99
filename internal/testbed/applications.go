package testbed

// Applications is the setting for an image with the real desktop applications that `make audit` drives, and what its judges need.
// It takes minutes to build, so no test of `make test` may use it.
const Applications = "CUBICLE_PACKAGES=libreoffice-writer,libreoffice-calc,libreoffice-impress,libreoffice-gtk3,gimp,vlc,thunderbird," +
	"geany,featherpad,gnumeric,python3-uno,python3-xlib"
