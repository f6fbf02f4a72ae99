package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) doCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "do VERB [JSON | KEY=VALUE... | -]",
		Short: "Call any verb, as an agent's tool would",
		Long: "Call any verb. Its arguments are one JSON object, KEY=VALUE pairs, or - for JSON on standard input.\n\n" +
			"The verbs: " + strings.Join(verbNames(), ", ") + ".",
		Example: `  cubicle do look
  cubicle do click name=Applications
  cubicle do look show=screenshot -o screen.png
  cubicle do exec '{"argv": ["ls", "-l"]}'`,
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: completeDo,
	}
	var computer string
	a.computerFlag(cmd, &computer)
	output := cmd.Flags().StringP("output", "o", "", "the file to save an image to (default: a new temporary file)")
	cmd.RunE = a.runs(func(ctx context.Context, args []string) error {
		verb, err := action.Lookup(strings.ReplaceAll(strings.ToLower(args[0]), "-", "_"))
		if err != nil {
			return err
		}
		arguments, err := gatherArguments(args[1:], computer, a.in)
		if err != nil {
			return err
		}
		request, err := verb.Decode(arguments)
		if err != nil {
			return err
		}
		reply, err := a.call(ctx, request)
		if err != nil {
			return err
		}
		images := reply.Images()
		if len(images) == 0 {
			return a.printReply(reply)
		}
		last := images[len(images)-1]
		file, err := saveImage(last, *output)
		if err != nil {
			return action.Errorf(action.Failed, "%s was done, but its image was not saved: %v", verb.Name, err).Then("give -o a path that can be written")
		}
		last.Data = nil
		return cmp.Or(a.print(struct {
			*action.Reply
			ImageFile string `json:"image_file"`
		}{reply, file}, strings.TrimSpace(reply.Text()+"\nSaved the image to "+file)), exitOf(reply))
	})
	return cmd
}

// gatherArguments makes one JSON object of a command line's words. Values stay
// strings, since the verb's decoder knows which of them are numbers or lists.
func gatherArguments(words []string, computer string, stdin io.Reader) ([]byte, error) {
	if computer != "" {
		words = append(slices.Clone(words), "computer="+computer)
	}
	all := map[string]any{}
	for _, word := range words {
		given := map[string]any{}
		key, value, isPair := strings.Cut(word, "=")
		switch {
		case word == "-" || strings.HasPrefix(strings.TrimSpace(word), "{"):
			source := io.Reader(strings.NewReader(word))
			if word == "-" {
				source = transform.NewReader(stdin, unicode.BOMOverride(transform.Nop))
			}
			text, err := io.ReadAll(source)
			var object map[string]json.RawMessage
			if err := errors.Join(err, json.Unmarshal(bytes.TrimSpace(text), &object)); err != nil {
				return nil, action.Errorf(action.Invalid, "the arguments are not a JSON object: %v", err).Then("put it in single quotes, or give KEY=VALUE pairs")
			}
			for key, value := range object {
				given[key] = value
			}
		case isPair && key != "":
			given[key] = value
		default:
			return nil, action.Errorf(action.Invalid, "%s is not an argument", action.Quote(action.Shorten(word, 60))).
				Then("write KEY=VALUE, in quotes if the value has spaces")
		}
		for key, value := range given {
			if _, twice := all[key]; twice {
				return nil, action.Errorf(action.Invalid, "%q is given twice", key).Then(`give it once; a list is written as KEY='["a", "b"]'`)
			}
			all[key] = value
		}
	}
	return json.Marshal(all)
}

func saveImage(image *action.Image, path string) (string, error) {
	if path != "" {
		return path, os.WriteFile(path, image.Data, 0o644)
	}
	f, err := os.CreateTemp("", "cubicle-*."+strings.TrimPrefix(image.MIME, "image/"))
	if err != nil {
		return "", err
	}
	_, err = f.Write(image.Data)
	return f.Name(), errors.Join(err, f.Close())
}

func verbNames() (names []string) {
	for _, verb := range action.Verbs {
		if !verb.Streams {
			names = append(names, verb.Name)
		}
	}
	return names
}

func completeDo(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return verbNames(), cobra.ShellCompDirectiveNoFileComp
	}
	verb, err := action.Lookup(args[0])
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var words []string
	for _, argument := range verb.Arguments() {
		if strings.HasPrefix(typed, argument.Name+"=") {
			words = nil
			for _, choice := range argument.Enum {
				words = append(words, argument.Name+"="+choice)
			}
			return words, cobra.ShellCompDirectiveNoFileComp
		}
		words = append(words, argument.Name+"=")
	}
	return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
