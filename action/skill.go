package action

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// SkillVerb keeps skills, runs them, and lists what waits for someone.
var SkillVerb = Define[SkillRequest, SkillResult](Verb{Name: "skill", Core: true,
	Summary: "Jobs saved to replay with no model. Before a task, list by query, and get or run one that fits. " +
		"lesson_save makes one of your last actions; save, of instructions or a spec. help explains the rest."})

// Values holds JSON values by name.
type Values map[string]any

// UnmarshalJSON keeps numbers as they were written, since one may be text to type.
func (v *Values) UnmarshalJSON(data []byte) error { return (*Step)(v).UnmarshalJSON(data) }

// SkillRequest holds the arguments of [SkillVerb].
type SkillRequest struct {
	Action       string            `json:"action" arg:"required" enum:"help,list,get,save,versions,approve,reject,rollback,archive,unarchive,environment,rehearse,weekly,import,export,run,runs,status,continue,retry,skip,cancel,inbox"`
	Name         string            `json:"name,omitempty"`
	Version      int               `json:"version,omitempty"`
	Query        string            `json:"query,omitempty"`
	Description  string            `json:"description,omitempty"`
	Instructions string            `json:"instructions,omitempty"`
	Spec         Values            `json:"spec,omitempty"`
	Inputs       Values            `json:"inputs,omitempty" doc:"Or a run's answers"`
	Run          string            `json:"run,omitempty"`
	Rows         string            `json:"rows,omitempty" arg:"extra" doc:"For run: CSV text whose headers name the inputs. The skill is run for each row"`
	Forks        int               `json:"forks,omitempty" arg:"extra" doc:"With rows: how many copies of the computer, or with launch new ones"`
	Row          int               `json:"row,omitempty" arg:"extra" doc:"For retry and skip of a batch: which row"`
	At           string            `json:"at,omitempty" arg:"extra" doc:"For continue, retry and skip: refuse unless the run still waits at this step"`
	Remove       bool              `json:"remove,omitempty" arg:"extra" doc:"For skip: also propose a version without the step"`
	Rename       map[string]string `json:"rename,omitempty" arg:"extra" doc:"For save: {OLD: NEW} names of inputs"`
	Steps        []Step            `json:"steps,omitempty" arg:"extra" doc:"For run: in place of a procedure. For continue: in place of the stuck step"`
	Procedure    string            `json:"procedure,omitempty" arg:"extra" doc:"For run: default main. For environment: the one to run after each launch"`
	Frames       Values            `json:"frames,omitempty" arg:"extra" doc:"For run: these replace the skill's of the same name"`
	Dialect      string            `json:"dialect,omitempty" arg:"extra" enum:"core,capsulate" doc:"Of steps, or of a spec that names none"`
	Launch       bool              `json:"launch,omitempty" arg:"extra" doc:"For run: on a new computer, from the skill's environment"`
	Keep         bool              `json:"keep,omitempty" arg:"extra" doc:"Keep the computer that a run or a rehearsal made"`
	// Wait is a pointer because 0 differs from the default.
	Wait     *Seconds    `json:"wait_s,omitempty" arg:"extra" doc:"For the run to end or need you. Default 40; for status 0"`
	Part     string      `json:"part,omitempty" arg:"extra" enum:"all,instructions,spec,table" doc:"For get. For status, table gives a batch as CSV"`
	Offset   int         `json:"offset,omitempty" arg:"extra" doc:"Go on with a text that was cut"`
	SkillMD  string      `json:"skill_md,omitempty" arg:"extra" doc:"For save: a whole SKILL.md"`
	Files    []SkillFile `json:"files,omitempty" arg:"extra" doc:"For save: to add, replace or delete. For import: the whole folder"`
	Zip      string      `json:"zip_b64,omitempty" arg:"extra" doc:"For import: an archive"`
	Path     string      `json:"path,omitempty" arg:"extra" doc:"For get: one of the skill's files. For import and export: a folder or a .zip in the computer. For run: a CSV file there, in place of rows"`
	State    string      `json:"state,omitempty" arg:"extra" enum:"draft,proposed,current" doc:"For save and import. current counts as force"`
	Note     string      `json:"note,omitempty" arg:"extra" doc:"Why, for those who read the versions or the run"`
	Lesson   string      `json:"lesson,omitempty" arg:"extra" doc:"For save: the lesson that it comes from. For continue: one in which the stuck step was done"`
	Force    bool        `json:"force,omitempty" arg:"extra" doc:"For approve: without a passed rehearsal"`
	Off      bool        `json:"off,omitempty" arg:"extra" doc:"For weekly"`
	Archived bool        `json:"archived,omitempty" arg:"extra" doc:"For list: those too"`
	Status   string      `json:"status,omitempty" arg:"extra" enum:"queued,running,needs_input,needs_help,succeeded,failed,cancelled" doc:"For runs"`
	On
}

// skillArguments holds what each action takes. * marks what it needs.
var skillArguments = map[string]string{
	"help":        "offset",
	"list":        "query archived offset",
	"get":         "name* version part path offset",
	"save":        "name version description instructions skill_md spec rename dialect files state force note lesson",
	"versions":    "name* offset",
	"approve":     "name* version* force note",
	"reject":      "name* version* note",
	"rollback":    "name* version force note",
	"archive":     "name*",
	"unarchive":   "name*",
	"environment": "name* version procedure state force note",
	"rehearse":    "name* version inputs keep wait_s",
	"weekly":      "name* off",
	"import":      "name files zip_b64 path state force note",
	"export":      "name* version path",
	"run":         "name version procedure inputs rows path forks steps frames dialect launch keep wait_s note",
	"runs":        "name status offset",
	"status":      "run* wait_s part offset",
	"continue":    "run* inputs steps lesson at wait_s note",
	"retry":       "run* inputs row at wait_s note",
	"skip":        "run* inputs row remove at wait_s note",
	"cancel":      "run* note",
	"inbox":       "offset",
}

// SkillArguments lists the arguments that an action takes besides computer. Those that it needs end in *.
func SkillArguments(action string) []string { return strings.Fields(skillArguments[action]) }

// Validate implements [Request]. It puts the names in their usual form.
func (r *SkillRequest) Validate() error {
	r.Run = strings.ToLower(strings.TrimSpace(r.Run))
	if err := cmp.Or(FoldSkillName(&r.Name), r.checkArguments(), between("version", r.Version, 0, 1<<30), between("offset", r.Offset, 0, 1<<30),
		between("forks", r.Forks, 0, MaxForks), between("row", r.Row, 0, MaxRows),
		lengthBetween("note", r.Note, 0, maxNoteCharacters)); err != nil {
		return err
	}
	switch {
	case r.Action == "save" && r.Name == "" && r.SkillMD == "":
		return Errorf(Invalid, "save does not say which skill").Then("give name, or a whole SKILL.md in skill_md")
	case r.SkillMD != "" && r.Instructions != "":
		return Errorf(Invalid, "skill_md holds the instructions already").Then("give one of skill_md and instructions")
	case r.Action == "import" && count(len(r.Files) > 0, r.Zip != "", r.Path != "") != 1:
		return Errorf(Invalid, "import takes exactly one source").Then("give path, files or zip_b64")
	case r.Action == "run" && r.Name == "" && (len(r.Steps) == 0 || r.Launch || r.Version != 0):
		return Errorf(Invalid, "run does not say which skill").Then("give name")
	case r.Action == "run" && r.Procedure != "" && len(r.Steps) > 0:
		return Errorf(Invalid, "run takes a procedure or steps, not both").Then(`call the procedure from the steps, with {"do": "use"}`)
	case r.Rows != "" && r.Path != "", r.Lesson != "" && len(r.Steps) > 0:
		return Errorf(Invalid, "rows does not go with path, nor lesson with steps").Then("give one of the two")
	case r.IsBatch() && (r.Name == "" || len(r.Steps) > 0):
		return Errorf(Invalid, "rows go with a skill's procedure").Then("give name, and no steps")
	case r.Forks > 0 && !r.IsBatch():
		return Errorf(Invalid, "forks goes with rows").Then("give rows, or leave it out")
	case r.Launch && r.Computer != "":
		return Errorf(Invalid, "launch makes a computer of its own").Then("leave out launch or computer")
	}
	return optional("wait_s", r.Wait, 0, maxSeconds)
}

// IsBatch reports whether the request is to run a skill for each of some rows.
func (r *SkillRequest) IsBatch() bool { return r.Action == "run" && r.Rows+r.Path != "" }

func (r *SkillRequest) checkArguments() error {
	takes := SkillArguments(r.Action)
	if slices.Contains(takes, "run*") { // Naming a run's skill too does no harm.
		return checkArguments(r, r.Action, takes, "name")
	}
	return checkArguments(r, r.Action, takes)
}

var skillName = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// FoldSkillName checks a name that may be empty, and writes it in lower case with hyphens.
func FoldSkillName(name *string) error {
	folded := strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(*name), "_", " ")), "-")
	if folded != "" && (!skillName.MatchString(folded) || len(folded) > 64) {
		return Errorf(Invalid, "%s cannot name a skill", Quote(Shorten(*name, 70))).Then("use up to 64 of a-z, 0-9 and single hyphens, as in export-invoices")
	}
	*name = folded
	return nil
}

// SkillFile is one of a skill's other files. A listing gives only Path and Bytes.
type SkillFile struct {
	Path    string `json:"path" arg:"required"`
	Content string `json:"content,omitempty"`
	Base64  string `json:"content_b64,omitempty"`
	Delete  bool   `json:"delete,omitempty"`
	Bytes   int    `json:"bytes,omitempty"`
	// Digest tells whether the file differs between two versions.
	Digest string `json:"sha256,omitempty"`
}

// Data returns the file's content.
func (f SkillFile) Data() ([]byte, error) {
	if f.Base64 == "" {
		return []byte(f.Content), nil
	}
	data, err := base64.StdEncoding.DecodeString(f.Base64)
	if err != nil || f.Content != "" {
		return nil, Errorf(Invalid, "the file %s has bad base64, or two contents", Quote(Shorten(f.Path, 80))).Then("give it as text or as base64")
	}
	return data, nil
}

// lessonPrefix starts the actions of the skill tool that belong to the verb lesson.
const lessonPrefix = "lesson_"

// SkillToolSchema is the schema of the core tool skill, which also has each action X of the verb lesson, as lesson_X.
func SkillToolSchema() *Schema {
	schema := SkillVerb.Schema()
	schema.Properties["last"] = &Schema{Type: "integer", Description: "How many"}
	actions := schema.Properties["action"]
	actions.Enum = slices.Clone(actions.Enum)
	for _, name := range LessonVerb.Schema().Properties["action"].Enum {
		actions.Enum = append(actions.Enum, lessonPrefix+name)
	}
	return schema
}

// DecodeSkillTool reads the arguments of the core tool skill. Those of an action lesson_X are the verb lesson's own.
func DecodeSkillTool(args []byte) (verb *Verb, request Request, err error) {
	var fields Values
	verb = SkillVerb
	if json.Unmarshal(args, &fields) == nil {
		written, _ := fields["action"].(string)
		if rest, ok := strings.CutPrefix(foldChoice(written), lessonPrefix); ok {
			verb, fields["action"] = LessonVerb, rest
			args = []byte(JSON(fields))
		}
	}
	request, err = verb.Decode(args)
	return verb, request, err
}
