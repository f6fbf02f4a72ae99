package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cubicle-computer/cubicle/action"
)

var networkActions = []string{"set", "allow", "deny", "on", "off"}

func (a *app) networkCommand() *cobra.Command {
	request := &action.NetworkRequest{}
	cmd := &cobra.Command{
		Use:   "network [NAME | --all] [on | off | set POLICY | allow HOST... | deny HOST...]",
		Short: "Show the hosts that a computer was allowed and refused, or change what it may reach",
		Example: `  cubicle network work
  cubicle network work set 'github.com,*.example.org:80'
  cubicle network work allow host.cubicle.internal:3000
  cubicle network work off
  cubicle network --all off`,
		Args: func(_ *cobra.Command, args []string) error { return readNetworkWords(request, args) },
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return networkActions, cobra.ShellCompDirectiveNoFileComp
			}
			return a.completeComputers(cmd, args, typed)
		},
		RunE: shows(a, request, func(reply *action.Reply, result *action.NetworkResult) error {
			if len(result.Hosts) == 0 {
				return a.printReply(reply)
			}
			rows := [][]string{{"HOST", "OUTCOME", "COUNT", "LAST", "REASON"}}
			for _, h := range result.Hosts {
				rows = append(rows, []string{h.Address, h.Outcome, strconv.Itoa(h.Count), h.Last.Local().Format(time.DateTime), h.Reason})
			}
			policy := action.NetworkResult{Computer: result.Computer, Policy: result.Policy}
			return a.print(reply, policy.Text()+"\n\n"+table(rows))
		}),
	}
	cmd.Flags().BoolVar(&request.All, "all", false, "change every computer")
	return cmd
}

func readNetworkWords(r *action.NetworkRequest, words []string) error {
	isAction := func(i int) bool { return i < len(words) && slices.Contains(networkActions, strings.ToLower(words[i])) }
	// A computer may be called on, or allow.
	takesRules := len(words) == 2 && slices.Contains([]string{"set", "allow", "deny"}, strings.ToLower(words[0]))
	if len(words) > 0 && (!isAction(0) || isAction(1) && !takesRules) {
		r.Computer, words = words[0], words[1:]
	}
	r.Action = "status"
	if len(words) == 0 {
		return nil
	}
	r.Action, r.Rules = strings.ToLower(words[0]), strings.Join(words[1:], ",")
	switch {
	case !isAction(0):
		return errors.New("after the name, give on, off, set, allow or deny")
	case r.Action == "on" || r.Action == "off":
		r.Action, r.Rules = "set", strings.Join(words, ",")
	case r.Rules == "":
		return errors.New(r.Action + " needs hosts, such as example.com or '*.example.com:443'")
	}
	return nil
}
