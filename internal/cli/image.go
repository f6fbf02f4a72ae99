package cli

import (
	"cmp"
	"context"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/cli/meter"
	"github.com/cubicle-computer/cubicle/internal/daemon"
	"github.com/cubicle-computer/cubicle/internal/image"
)

func (a *app) imageCommand() *cobra.Command {
	request := &action.BuildImageRequest{}
	build := &cobra.Command{Use: "build [TEMPLATE]", Short: "Build a template's image, if there is none", ValidArgs: templateNames()}
	build.RunE = a.sends(request, &request.Template)
	build.Flags().BoolVar(&request.Rebuild, "rebuild", false, "build it anew, with today's packages; computers that exist keep theirs")
	return group("image", "Build the images that computers start from", build, a.pushCommand())
}

func (a *app) pushCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "push [TEMPLATE]", Short: "Build a template's image if need be, and push it for a cluster to pull", ValidArgs: templateNames()}
	keys := a.registry()
	to := cmd.Flags().String("to", "", "the repository, as HOST/PATH (default: the setting "+keys.RepositoryKey+")")
	rebuild := cmd.Flags().Bool("rebuild", false, "build it anew first, with today's packages")
	cmd.RunE = a.runs(func(ctx context.Context, args []string) error {
		repository, err := image.ParseRepository(strings.ToLower(strings.TrimSpace(cmp.Or(*to, a.cfg.Values()[keys.RepositoryKey]))))
		if err != nil {
			return action.AsError(err).Then("give --to HOST/PATH, with no tag, or set %s to that", keys.RepositoryKey)
		}
		template := strings.ToLower(strings.TrimSpace(cmp.Or(strings.Join(args, ""), a.cfg.Template)))
		if arch := cmp.Or(a.cfg.Values()[keys.ArchKey], runtime.GOARCH); runtime.GOOS != "linux" || arch != runtime.GOARCH {
			return action.Errorf(action.Unsupported, "images for linux/%s are built on a host of that kind", arch).Then("push from one; this host can then use them")
		}
		if a.dryRun || a.cfg.DryRun {
			return a.printReply(&action.Reply{DryRun: true})
		}
		pushed, err := a.push(ctx, repository, template, *rebuild)
		if err != nil {
			return err
		}
		return a.print(map[string]string{"template": template, "tag": repository.Latest(template), "image": pushed},
			"Pushed "+repository.Latest(template)+", which is "+pushed+".")
	})
	return cmd
}

// push needs no daemon: the host that builds is often not the one that runs computers.
func (a *app) push(ctx context.Context, to image.Repository, template string, rebuild bool) (string, error) {
	bar := meter.New(a.err)
	defer bar.Clear()
	show := func(from, share float64) func(string, float64) {
		return func(stage string, done float64) { bar.Show(inert(stage), from+share*done) }
	}
	agent, err := daemon.InstallAgent(a.cfg.Home)
	if err != nil {
		return "", err
	}
	recipe, err := image.FindRecipe(a.cfg.Home, template, a.cfg.Packages)
	if err != nil {
		return "", err
	}
	cache := image.Cache(a.cfg.Cache)
	if cache.Newest(recipe.Key()) == "" || rebuild {
		builder, err := a.drivers.Default().Open(a.cfg, agent.Path)
		if err != nil {
			return "", err
		}
		defer builder.Close()
		// The home may have the image unpacked, but not its archive.
		current, _ := builder.(backend.Warmer).Current(template)
		if _, err := builder.Prepare(ctx, template, current != "", show(0, 0.7)); err != nil {
			return "", err
		}
	}
	return to.Push(ctx, cache, cache.Newest(recipe.Key()), agent.Path, show(0.7, 0.3))
}
