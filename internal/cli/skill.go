package cli

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/skill"
)

func (a *app) skillCommands() []*cobra.Command {
	inbox := &cobra.Command{Use: "inbox", Short: "List the runs and versions that wait for someone", RunE: a.sends(&action.SkillRequest{Action: "inbox"})}
	return []*cobra.Command{a.skillCommand(), a.runCommand(), a.runsCommand(), inbox}
}

func (a *app) skillCommand() *cobra.Command {
	cmd := group("skill", "Keep, rehearse and approve the jobs that replay with no model")
	cmd.Aliases = []string{"skills"}
	cmd.Example = `  cubicle skill import ./export-invoices
  cubicle skill rehearse export-invoices 2
  cubicle skill approve export-invoices 2
  cubicle run export-invoices --launch -i month=2026-11`
	r := &action.SkillRequest{}
	// A subcommand takes NAME and VERSION, as far as its use says.
	sub := func(use, short string, work func(context.Context) error) *cobra.Command {
		sub := &cobra.Command{Use: use, Short: short, Args: cobra.RangeArgs(countWords(use)), ValidArgsFunction: cobra.NoFileCompletions}
		sub.RunE = a.runs(func(ctx context.Context, args []string) (err error) {
			if r.Action = sub.Name(); r.Action == "list" {
				r.Query, args = strings.Join(args, " "), nil
			}
			if len(args) > 0 {
				r.Name = args[0]
			}
			if len(args) > 1 {
				if r.Version, err = strconv.Atoi(strings.TrimPrefix(strings.ToLower(args[1]), "v")); err != nil {
					return action.Errorf(action.Invalid, "%s is not a version", action.Quote(args[1])).Then("give its number")
				}
			}
			if work != nil {
				return work(ctx)
			}
			return a.callAndPrint(ctx, r)
		})
		skillFlags(sub, r)
		cmd.AddCommand(sub)
		return sub
	}
	list := sub("list [WORD...]", "List the skills, or search them", nil)
	list.Aliases, list.Args = []string{"ls", "search"}, cobra.RangeArgs(0, 50)
	list.Flags().BoolVar(&r.Archived, "archived", false, "the archived ones too")
	get := sub("get NAME [VERSION]", "Show a skill", nil)
	get.Flags().StringVar(&r.Part, "part", "", "only its instructions, or its spec")
	get.Flags().StringVar(&r.Path, "file", "", "only this one of its files")
	var page, spec string
	save := sub("save [NAME [BASE]]", "Save a skill, or a new version; what is left out is kept", func(ctx context.Context) (err error) {
		if r.SkillMD, err = a.readText(page); err != nil {
			return err
		}
		if err := a.readJSON(spec, &r.Spec); err != nil {
			return err
		}
		return a.callAndPrint(ctx, r)
	})
	save.Flags().StringVar(&r.Description, "description", "", "what it does, and when to use it")
	save.Flags().StringVar(&page, "md", "", "its SKILL.md, or - for the input")
	save.Flags().StringVar(&spec, "spec", "", "a JSON file of its spec, or - for the input")
	save.Flags().StringToStringVar(&r.Rename, "rename", nil, "OLD=NEW: another name for an input")
	sub("versions NAME", "List a skill's versions", nil)
	rehearse := sub("rehearse NAME [VERSION]", "Try a version, by default the latest, on a new computer", func(context.Context) error { return nil })
	a.computerFlag(rehearse, &r.Computer)
	a.thenFollows(rehearse, r)
	rehearse.Flag("computer").Usage = "on this computer instead"
	sub("approve NAME VERSION", "Make a version current", nil)
	sub("reject NAME VERSION", "Turn a version down", nil)
	sub("rollback NAME [VERSION]", "Go back to a version that was current", nil)
	environment := sub("environment NAME [BASE]", "Save a computer as what a new version launches from", nil)
	environment.Flags().StringVar(&r.Procedure, "setup", "", "the procedure to run after each launch")
	a.computerFlag(environment, &r.Computer)
	sub("weekly NAME", "Rehearse the current version every week", nil).Flags().BoolVar(&r.Off, "off", false, "stop that")
	sub("archive NAME", "Take a skill out of use", nil)
	sub("unarchive NAME", "Put a skill back into use", nil)
	cmd.AddCommand(a.importSkillCommand(), a.exportSkillCommand(), a.runCommand())
	return cmd
}

// skillFlags adds the flags that several actions share, if the command's action takes them.
func skillFlags(cmd *cobra.Command, r *action.SkillRequest) {
	for _, name := range action.SkillArguments(cmd.Name()) {
		switch name {
		case "force":
			cmd.Flags().BoolVar(&r.Force, name, false, "make it current without a passed rehearsal")
		case "state":
			cmd.Flags().StringVar(&r.State, name, "", "draft, proposed or current (default: current for a new skill, else proposed)")
		case "note":
			cmd.Flags().StringVar(&r.Note, name, "", "why, for the record")
		case "keep":
			cmd.Flags().BoolVar(&r.Keep, name, false, "keep the computer that it made")
		}
	}
}

func (a *app) importSkillCommand() *cobra.Command {
	r := &action.SkillRequest{Action: "import"}
	cmd := &cobra.Command{Use: "import FOLDER|ZIP", Short: "Save a skill's folder as a new skill or version",
		RunE: a.runs(func(ctx context.Context, args []string) error {
			data, err := zipOf(args[0])
			if err != nil {
				return err
			}
			r.Zip = base64.StdEncoding.EncodeToString(data)
			return a.callAndPrint(ctx, r)
		})}
	cmd.Flags().StringVar(&r.Name, "as", "", "its name (default: the one in SKILL.md)")
	skillFlags(cmd, r)
	return cmd
}

// zipOf packs a folder, under its own name. A SKILL.md stands for its folder, and any other file is taken for a zip.
func zipOf(path string) ([]byte, error) {
	path, err := filepath.Abs(path)
	if strings.EqualFold(filepath.Base(path), "SKILL.md") {
		path = filepath.Dir(path)
	}
	info, missing := os.Stat(path)
	if err := errors.Join(err, missing); err != nil {
		return nil, localError(err)
	}
	if !info.IsDir() {
		data, err := os.ReadFile(path)
		return data, localError(err)
	}
	folder, err := skill.ReadFolder(os.DirFS(path))
	if err != nil {
		return nil, err
	}
	if name := filepath.Base(path); action.FoldSkillName(&name) == nil {
		for i := range folder.Files {
			folder.Files[i].Path = name + "/" + folder.Files[i].Path
		}
	}
	return folder.Zip()
}

func (a *app) exportSkillCommand() *cobra.Command {
	r, to := &action.SkillRequest{Action: "export"}, "."
	cmd := &cobra.Command{Use: "export NAME [FOLDER|FILE.zip]", Short: "Write a skill as a zip, or as a folder of its name inside FOLDER"}
	cmd.RunE = shows(a, r, func(reply *action.Reply, result *action.SkillResult) error {
		place, err := writeSkill(result.Zip, result.Version.Skill, to)
		if err != nil {
			return err
		}
		result.Zip, result.Summary = nil, fmt.Sprintf("Exported %s v%d to %s.", result.Version.Skill, result.Version.Version, place)
		return a.printReply(reply)
	}, &r.Name, &to)
	cmd.Flags().IntVar(&r.Version, "version", 0, "default: the current one")
	return cmd
}

// writeSkill writes over nothing.
func writeSkill(data []byte, name, to string) (place string, _ error) {
	folder := &skill.Folder{Files: []skill.File{{Data: data}}}
	place = to
	if !strings.EqualFold(filepath.Ext(to), ".zip") {
		var err error
		if folder, err = skill.ReadZip(data); err != nil {
			return "", err
		}
		place = filepath.Join(to, name)
	}
	if _, err := os.Lstat(place); err == nil {
		return "", action.Errorf(action.Exists, "%s is there already", place).Then("give another place, or delete that one")
	}
	for _, f := range folder.Files {
		path := filepath.Join(to, filepath.FromSlash(f.Path))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, f.Data, 0o644)); err != nil {
			return "", localError(err)
		}
	}
	return place, nil
}
