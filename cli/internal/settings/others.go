package settings

import (
	"cmp"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// names lists the settings that Load reads.
	names = []string{
		"DISCORD_TOKEN", "DISCORD_GUILD_ID", "DISCORD_API_URL", "DISCORD_PUBLIC_KEY",
		"MANCALA_DB", "MANCALA_BACKUP_DIR", "MANCALA_LISTEN", "MANCALA_LOG_LEVEL", "MANCALA_PRIVACY_URL", "MANCALA_CONTACT",
	}
	// runtimeNames lists variables that Go reads before the program starts.
	runtimeNames = []string{"GOGC", "GOMEMLIMIT", "GOMAXPROCS", "GODEBUG", "GOTRACEBACK"}

	// plainName matches a name that is safe to show. A missing = can make a secret part of any other.
	plainName = regexp.MustCompile(`^[A-Z_]{1,32}$`)
)

// PassOn gives setenv each variable in dir's .env file that is not the bot's own, such as HTTPS_PROXY or PGPASSWORD,
// unless environ has a value for it. It warns of each name, in either place, that will have no effect.
func PassOn(dir string, environ []string, setenv func(name, value string) error, log *slog.Logger) error {
	file, err := readDotenv(filepath.Join(dir, ".env"))
	if err != nil {
		return err
	}
	outer := map[string]string{}
	for _, variable := range environ {
		name, value, _ := strings.Cut(variable, "=")
		outer[name] = value
	}
	all := slices.AppendSeq(slices.Collect(maps.Keys(file)), maps.Keys(outer))
	slices.Sort(all)
	for _, name := range slices.Compact(all) {
		switch {
		case slices.Contains(names, name), strings.HasPrefix(name, "MANCALA_TEST_"):
		case strings.HasPrefix(name, "DISCORD_"), strings.HasPrefix(name, "MANCALA_"):
			log.Warn("the bot has no setting of this name: check its spelling against .env.example", "name", shown(name))
		case file[name] == "", cmp.Or(outer[name], outer[strings.ToLower(name)]) != "": // proxies are often set in lower case
		case slices.Contains(runtimeNames, name):
			log.Warn("this variable has no effect in .env: set it in the environment", "name", name)
		default:
			if err := setenv(name, file[name]); err != nil {
				return fmt.Errorf("cannot set %s from .env: %w", shown(name), err)
			}
		}
	}
	return nil
}

func shown(name string) string {
	if plainName.MatchString(name) {
		return name
	}
	return name[:min(len(name), len("DISCORD_"))] + "..."
}
