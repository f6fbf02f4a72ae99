package action

// The kinds of [Difference].
const (
	Added   = "added"
	Changed = "changed"
	Deleted = "deleted"
)

// Diff lists what differs between two disks.
type Diff struct {
	Packages []Difference `json:"packages"`
	Files    []Difference `json:"files"`
	// LeftOut counts the differences that there was no room for.
	LeftOut int `json:"left_out,omitempty"`
}

// Difference is one file, folder or Debian package.
type Difference struct {
	Kind string `json:"kind"`
	// Name is a package's name or a path. A folder's ends in a slash.
	Name   string `json:"name"`
	Detail string `json:"detail,omitempty"`
}

// Text is one line.
func (d Difference) Text() string {
	return d.Kind + " " + Quote(d.Name) + ifSet(" (%s)", d.Detail)
}

// Text lists the differences.
func (d *Diff) Text() string {
	var out lines
	for _, p := range d.Packages {
		out.add("package " + p.Text())
	}
	out.add(each(d.Files, Difference.Text)...)
	if d.LeftOut > 0 {
		out.addf("[%d more left out: give path to see one folder]", d.LeftOut)
	}
	return out.String()
}
