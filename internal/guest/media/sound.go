package media

import (
	"bytes"
	"context"
	"io"
	"os/exec"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// packetBytes is 20 ms of sound.
const packetBytes = 48000 * 2 * 2 / 50

// Listen answers [action.Sound]. The first listener, or player, starts the sound server.
func Listen(ctx context.Context, env []string, out io.Writer) (*action.Done, error) {
	var said bytes.Buffer
	recorder := exec.CommandContext(ctx, "parec", "--device=@DEFAULT_MONITOR@", "--format=s16le", "--rate=48000", "--channels=2", "--latency-msec=20")
	recorder.Env, recorder.Stderr = env, &said
	samples, err := recorder.StdoutPipe()
	if err == nil {
		err = recorder.Start()
	}
	if err != nil {
		return nil, action.Errorf(action.Unsupported, "this computer has no sound: %v", err).Then("use the desktop template")
	}
	for packet := make([]byte, packetBytes); err == nil; {
		if _, err = io.ReadFull(samples, packet); err == nil && slices.Max(packet) > 0 {
			_, err = out.Write(packet)
		}
	}
	_ = samples.Close()
	_ = recorder.Wait()
	if ctx.Err() != nil {
		return action.Donef("The stream has ended."), nil
	}
	return nil, action.Errorf(action.Unavailable, "the sound broke off: %v %s", err, action.Shorten(said.String(), 300)).Then("listen again")
}
