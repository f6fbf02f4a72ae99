package archive

// A listing is a tar stream whose names are absolute, and whose files have no content.
const (
	// SizeRecord is the PAX record with a file's size.
	SizeRecord = "CUBICLE.size"
	// ListEnd names the last entry, which shows that the listing is whole.
	ListEnd = "end"
)
