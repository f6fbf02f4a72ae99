package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

func (a *app) poolCommand() *cobra.Command {
	request := &action.PoolRequest{Action: "list"}
	return &cobra.Command{
		Use:               "pool [NAME COUNT]",
		Short:             "Keep that many computers of a snapshot or template started, for forks and launches to take",
		ValidArgsFunction: a.completeSnapshots,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			count, err := strconv.Atoi(args[len(args)-1])
			if len(args) != 2 || err != nil {
				return errors.New("give a name and a count, such as: pool signed-in 4")
			}
			*request = action.PoolRequest{Action: "set", Name: args[0], Count: count}
			return nil
		},
		RunE: a.sends(request),
	}
}
