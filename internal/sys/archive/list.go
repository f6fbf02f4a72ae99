package archive

// A listing is a tar stream whose names are absolute, and whose files have no content.
const (
	// SizeRecord is the PAX record with a file's size.
	SizeRecord = "CUBICLE.size"
	// ListEnd names the last entry, which shows that the listing is whole.
	ListEnd = "end"
)

// What a copy of a tree takes. Any other absolute path takes what lies on the way to it, and under it.
const (
	Everything = "/"
	// Hollow takes every file, but leaves a hole for its content.
	Hollow = "hollow"
)
