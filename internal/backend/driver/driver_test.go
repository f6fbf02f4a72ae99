package driver_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/backend/driver"
	"github.com/cubicle-computer/cubicle/internal/backend/fake"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/doctor"
)

type cloud struct{ region string }

func (c *cloud) Settings() []config.Setting {
	return []config.Setting{config.Word("cloud_region", &c.region)}
}

// keeper is a backend with records.
type keeper struct {
	*fake.Backend
	backend.Records[struct{}]
}

func TestADriverBringsItsSettingsAndChecks(t *testing.T) {
	home := t.TempDir()
	records := backend.Records[struct{}]{Dir: filepath.Join(home, "cloud"), Suffix: ".json", Version: 1, Cure: "the cure"}
	drivers := driver.Set{{
		Name:     "cloud",
		Default:  true,
		Settings: func() config.Section { return &cloud{region: "north"} },
		Open:     func(*config.Config, string) (backend.Backend, error) { return keeper{&fake.Backend{}, records}, nil },
		Check: func(_ context.Context, env doctor.Env) []doctor.Finding {
			return []doctor.Finding{doctor.Pass("region", config.SectionOf[*cloud](env.Config).region)}
		},
	}}
	err := errors.Join(
		os.WriteFile(filepath.Join(home, config.FileName), []byte("cloud_region = South"), 0o600),
		records.Put("sound", struct{}{}),
		os.WriteFile(records.Path("damaged"), []byte(`{"vers`), 0o600))
	if err != nil {
		t.Fatal(err)
	}

	cfg, err := drivers.Load(map[string]string{"home": home}, func(string) string { return "" })
	if err != nil || cfg.Backend != "cloud" || cfg.Values()["cloud_region"] != "south" {
		t.Fatalf("got %+v, %v", cfg, err)
	}
	found, err := drivers.Check(t.Context(), doctor.Env{Config: cfg})
	if err != nil || len(found) != 2 || found[0].Detail != "south" {
		t.Fatalf("got %+v, %v", found, err)
	}
	if f := found[1]; f.OK || f.Blocking || !strings.Contains(f.Detail, records.Path("damaged")) || f.Cure != "the cure" {
		t.Errorf("the damaged record gave %+v", f)
	}
}
