package desktop

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

func set(words string) map[string]bool {
	s := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

var (
	// controls take input, and are outlined even without a name.
	controls = set("button togglebutton checkbox radio switch textbox password combobox slider spinbutton link tab menu menuitem terminal canvas clickable")
	// containers are outlined for the structure that they give.
	containers = set("menubar toolbar tablist table tree list dialog alert document progressbar")
	// entries are the members of a view of data.
	entries = set("cell row listitem treeitem option icon")
	// clips show only the part of their content that lies within them.
	clips = set("scrollpane document")
	noise = set("separator scrollbar scrollpane")
)

// roleSpellings maps other toolkits' names for a role, folded, to the roles that they can mean.
var roleSpellings = map[string]string{
	"button": "button togglebutton clickable", "pushbutton": "button", "toggle": "togglebutton switch checkbox",
	"checkbox": "checkbox switch", "check": "checkbox", "radiobutton": "radio",
	"text": "text textbox", "label": "text", "static": "text", "statictext": "text",
	"textbox": "textbox password spinbutton", "entry": "textbox password", "edit": "textbox password", "input": "textbox password spinbutton",
	"textfield": "textbox password", "field": "textbox password", "textarea": "textbox", "editor": "textbox", "searchbox": "textbox",
	"passwordtext": "password", "document": "document textbox", "dropdown": "combobox", "select": "combobox", "hyperlink": "link",
	"menuitem": "menuitem menu", "menu": "menu menuitem", "checkmenuitem": "menuitem", "radiomenuitem": "menuitem",
	"pagetab": "tab", "tabitem": "tab", "pagetablist": "tablist", "tablecell": "cell", "gridcell": "cell", "listbox": "list",
	"listitem": "listitem option cell icon", "item": "listitem treeitem option cell icon", "treetable": "tree", "img": "image",
	"frame": "window", "dialog": "dialog window", "spinner": "spinbutton",
}

// roleMatches reports whether role is one that asked, in any spelling, can mean.
func roleMatches(asked, role string) bool {
	asked = strings.NewReplacer(" ", "", "_", "", "-", "").Replace(strings.ToLower(asked))
	return asked == "" || asked == role || strings.Contains(" "+roleSpellings[asked]+" ", " "+role+" ")
}

// foldName drops what a reader does not count as part of a name: letter case, spacing, a last colon or ellipsis.
func foldName(name string) string {
	folded := foldText(name)
	if bare := strings.TrimRight(folded, ".: "); bare != "" {
		return bare
	}
	return folded
}

func foldText(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(strings.ReplaceAll(text, "’", "'")))), " ")
}
