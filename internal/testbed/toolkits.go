package testbed

// Toolkits is the setting for an image that can run fixtures in GTK 3, GTK 4 and Qt 6.
const Toolkits = "CUBICLE_PACKAGES=gir1.2-gtk-3.0,gir1.2-gtk-4.0,python3-gi,python3-gi-cairo,python3-pyqt6,qt6-qpa-plugins"
