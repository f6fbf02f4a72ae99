package main

// job is a piece of work on the screen, with two sets of inputs.
type job struct {
	name string
	// prepare is a script that makes its files, and opens names what it starts in.
	prepare, opens string
	// steps do it once, with {{NAME}} for the inputs.
	steps              []args
	recorded, replayed map[string]string
	// judge is a script that succeeds only if the job was done right.
	judge string
}

type inputs = map[string]string

func click(name, role string) args { return args{"do": "click", "name": name, "role": role} }

func typeInto(name, text string) args { return args{"do": "type", "name": name, "text": text} }

func typeAt(css, text string) args { return args{"do": "type", "selector": css, "text": text} }

func keys(keys string) args { return args{"do": "key", "keys": keys} }

func shopGot(line string) string { return `test "$(cat /tmp/shop.log)" = "` + line + `"` }

const (
	shop = "http://localhost:8000/"
	// Where fields are reordered, other files come before those of a job.
	box = `mkdir -p box/done box/later; echo d > box/draft.txt; echo m > box/memo.txt; echo p > box/plan.txt
		if grep -q reorder /tmp/shop.mode; then mkdir box/attic; echo b > box/bill.txt; fi`
	untouched = ` && test "$(cat box/plan.txt)" = p && test ! -e box/attic/draft.txt`
)

var jobs = []job{
	{name: "mousepad-note", opens: "mousepad",
		steps:    []args{{"do": "type", "text": "{{text}}"}, keys("ctrl+s"), {"do": "type", "text": "/workspace/{{file}}", "clear": true}, click("Save", "button")},
		recorded: inputs{"text": "Call the bank", "file": "todo.txt"}, replayed: inputs{"text": "Water the plants", "file": "home.txt"},
		judge: `test "$(cat {{file}})" = "{{text}}"`},
	{name: "mousepad-replace", prepare: "echo one cat, two dogs, one cat > letter.txt", opens: "letter.txt",
		steps: []args{click("Search", "menu"), click("Find and Replace", "menuitem"), {"do": "type", "text": "{{old}}", "clear": true}, keys("Tab"),
			{"do": "type", "text": "{{new}}", "clear": true}, click("Replace all in", "checkbox"), click("Replace All", "button"), click("Close", "button"),
			click("File", "menu"), click("Save", "menuitem")},
		recorded: inputs{"old": "dogs", "new": "birds"}, replayed: inputs{"old": "cat", "new": "mouse"},
		judge: `test "$(cat letter.txt)" = "$(echo one cat, two dogs, one cat | sed s/{{old}}/{{new}}/g)"`},
	{name: "mousepad-capitals", prepare: "echo speak up > letter.txt", opens: "letter.txt",
		steps: []args{click("Edit", "menu"), click("Select All", "menuitem"), click("Edit", "menu"), click("Convert", "menu"), click("To Uppercase", "menuitem"),
			click("File", "menu"), click("Save As", "menuitem"), {"do": "type", "text": "{{file}}", "clear": true}, click("Save", "button")},
		recorded: inputs{"file": "loud.txt"}, replayed: inputs{"file": "shout.txt"},
		judge: `test "$(cat {{file}} letter.txt)" = "$(printf 'SPEAK UP\nspeak up')"`},
	{name: "thunar-folder", prepare: box, opens: "box",
		steps: []args{{"do": "click", "name": "later", "count": 2}, click("File", "menu"),
			click("Create Folder", "menuitem"), {"do": "type", "text": "{{folder}}"}, click("Create", "button")},
		recorded: inputs{"folder": "invoices"}, replayed: inputs{"folder": "tax papers"},
		judge: `test -d "box/later/{{folder}}"`},
	{name: "thunar-rename", prepare: box, opens: "box",
		steps: []args{{"do": "click", "name": "{{file}}", "button": "right"}, click("Rename", "menuitem"),
			{"do": "type", "text": "{{name}}", "clear": true}, click("Rename", "button")},
		recorded: inputs{"file": "memo.txt", "name": "sent.txt"}, replayed: inputs{"file": "memo.txt", "name": "final.txt"},
		judge: `test "$(cat box/{{name}})" = m && test ! -e box/memo.txt` + untouched},
	{name: "thunar-move", prepare: box, opens: "box",
		steps: []args{{"do": "drag", "from": "draft.txt", "to": "done"}},
		judge: `test "$(cat box/done/draft.txt)" = d && test ! -e box/draft.txt` + untouched},
	{name: "terminal-archive", prepare: box, opens: "xfce4-terminal",
		steps: []args{click("", "terminal"), {"do": "type", "text": "cd /workspace/box", "submit": true},
			{"do": "type", "text": "tar -cf ../{{archive}}.tar *.txt", "submit": true}},
		recorded: inputs{"archive": "monday"}, replayed: inputs{"archive": "friday"},
		judge: `tar -tf {{archive}}.tar | grep -qx plan.txt`},
	{name: "web-contact", opens: shop + "contact",
		steps: []args{typeInto("Name", "{{name}}"), typeInto("Email", "{{email}}"), {"do": "element", "action": "select", "name": "Plan", "value": "{{plan}}"},
			click("Send news", "checkbox"), click("Save", "button")},
		recorded: inputs{"name": "Ada", "email": "ada@example.org", "plan": "Team"},
		replayed: inputs{"name": "Grace Hopper", "email": "grace@example.com", "plan": "Business"},
		judge:    shopGot("email={{email}} name={{name}} news=on plan={{plan}}")},
	{name: "web-unlabelled", opens: shop + "shipping",
		steps:    []args{typeAt("[name=street]", "{{street}}"), typeAt("[name=city]", "{{city}}"), typeAt("[name=country]", "{{country}}"), click("Ship", "button")},
		recorded: inputs{"street": "1 Main St", "city": "Leeds", "country": "England"},
		replayed: inputs{"street": "Rue Haute 9", "city": "Liège", "country": "Belgium"},
		judge:    shopGot("city={{city}} country={{country}} street={{street}}")},
	{name: "web-row", opens: shop + "customers",
		steps:    []args{{"do": "click", "selector": `[value="{{customer}}"]`}, click("Yes", "button")},
		recorded: inputs{"customer": "Grace Hopper"}, replayed: inputs{"customer": "Grace Hopper"},
		judge: shopGot("archived={{customer}}")},
	{name: "web-wizard", opens: shop + "booking",
		steps: []args{typeInto("Hotel", "{{hotel}}"), click("Next", "button"),
			typeInto("Guest", "{{guest}}"), typeInto("Nights", "{{nights}}"), click("Book", "button")},
		recorded: inputs{"hotel": "Savoy", "guest": "Alan", "nights": "2"}, replayed: inputs{"hotel": "Ritz", "guest": "Edsger", "nights": "14"},
		judge: shopGot("guest={{guest}} hotel={{hotel}} nights={{nights}}")},
	{name: "web-canvas", opens: shop + "board",
		steps: []args{{"do": "click", "words": "Approve"}},
		judge: shopGot("pressed=Approve")},
}
