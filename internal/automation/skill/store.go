package skill

import (
	"context"
	"slices"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// The JSON in these tables only grows. A version's content is written once.
var schema = store.Schema{Durable: true, Migrations: []string{`
	CREATE TABLE skills (name TEXT PRIMARY KEY, about TEXT NOT NULL);
	CREATE TABLE versions (skill TEXT NOT NULL, number INTEGER NOT NULL, content TEXT NOT NULL, PRIMARY KEY (skill, number));
	CREATE TABLE files (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
	CREATE TABLE runs (id TEXT PRIMARY KEY, ended INTEGER NOT NULL, created INTEGER NOT NULL, record TEXT NOT NULL)`,
}}

// Now is the time as it is stored.
func Now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

// Record is all that can change about a skill.
type Record struct {
	Name string `json:"name"`
	// Versions holds version n at index n-1.
	Versions []action.SkillVersion `json:"versions"`
	Archived bool                  `json:"archived,omitempty"`
	Weekly   *Weekly               `json:"weekly,omitempty"`
	Updated  time.Time             `json:"updated"`
}

// Weekly says who asked for weekly rehearsals, and when the next is due.
type Weekly struct {
	Actor action.Actor `json:"actor"`
	Due   time.Time    `json:"due"`
}

// Current returns the current version's number, or 0.
func (s *Record) Current() int {
	return 1 + slices.IndexFunc(s.Versions, func(v action.SkillVersion) bool { return v.State == action.VersionCurrent })
}

// Latest returns the number of the latest version that was not rejected, or else of the last.
func (s *Record) Latest() int {
	for _, v := range slices.Backward(s.Versions) {
		if v.State != action.VersionRejected {
			return v.Version
		}
	}
	return len(s.Versions)
}

func (s *Record) version(number int) (*action.SkillVersion, error) {
	if number < 1 || number > len(s.Versions) {
		return nil, action.Errorf(action.NotFound, "%s has no version %d", s.Name, number).Then("give one from 1 to %d", len(s.Versions))
	}
	return &s.Versions[number-1], nil
}

// Records returns those of all skills, by name.
func (l *Library) Records(ctx context.Context) ([]*Record, error) {
	return store.Records[Record](ctx, l.DB, "SELECT about FROM skills ORDER BY name")
}

// Record returns a skill's.
func (l *Library) Record(ctx context.Context, name string) (*Record, error) {
	found, err := store.Record[Record](ctx, l.DB, "SELECT about FROM skills WHERE name = ?", name)
	if found != nil || err != nil {
		return found, err
	}
	all, err := l.Records(ctx)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, s := range all {
		names = append(names, s.Name)
	}
	if missing := action.Errorf(action.NotFound, "there is no skill %s", name); len(names) > 0 {
		return nil, missing.Then("the nearest is %s; list shows them all", action.Nearest(name, names))
	}
	return nil, action.Errorf(action.NotFound, "there is no skill %s, nor any other", name).Then("save or import one")
}

func (l *Library) content(ctx context.Context, name string, number int) (*action.SkillContent, error) {
	found, err := store.Record[action.SkillContent](ctx, l.DB, "SELECT content FROM versions WHERE skill = ? AND number = ?", name, number)
	if found == nil && err == nil {
		err = action.Errorf(action.NotFound, "%s has no version %d", name, number).Then("versions lists them")
	}
	return found, err
}

func (l *Library) fileData(ctx context.Context, f action.SkillFile) (data []byte, err error) {
	err = l.DB.QueryRowContext(ctx, "SELECT data FROM files WHERE digest = ?", f.Digest).Scan(&data)
	return data, err
}

// put stores a record. With content, it also stores the record's last version, and files by their digests.
func (l *Library) put(ctx context.Context, s *Record, content *action.SkillContent, files map[string][]byte) error {
	s.Updated = Now()
	err := store.Transact(context.WithoutCancel(ctx), l.DB, func(exec func(string, ...any)) {
		exec("INSERT OR REPLACE INTO skills VALUES (?, ?)", s.Name, store.JSON(s))
		if content != nil {
			exec("INSERT INTO versions VALUES (?, ?, ?)", s.Name, len(s.Versions), store.JSON(content))
		}
		for digest, data := range files {
			exec("INSERT OR IGNORE INTO files VALUES (?, coalesce(?, x''))", digest, data)
		}
	})
	if err != nil {
		return action.Errorf(action.Failed, "%s was not changed, because skills.db cannot be written: %v", s.Name, err).Then("free disk space, and try again")
	}
	l.Events.Publish(action.Event{Kind: action.EventSkill, Text: s.Name})
	return nil
}

// update changes a record.
func (l *Library) update(ctx context.Context, name string, change func(*Record) error) (*Record, error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	s, err := l.Record(ctx, name)
	if err == nil {
		err = change(s)
	}
	if err == nil {
		err = l.put(ctx, s, nil, nil)
	}
	return s, err
}

// Clone returns a copy that shares nothing with the original.
func Clone[T any](value *T) *T { return new(steps.Recode[T](value)) }
