package e2e

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	mt "mancalabot/internal/match/matchtest"
)

// inManual returns the pattern's first group wherever it is found in one of the manual's pages.
func inManual(t *testing.T, page, pattern string) (found []string) {
	t.Helper()
	for _, groups := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(mt.Must(os.ReadFile("../"+page))), -1) {
		found = append(found, groups[1])
	}
	if len(found) == 0 {
		t.Fatalf("%s has nothing like %q", page, pattern)
	}
	return found
}

func TestTheReadmesLastStepRunsTheCheck(t *testing.T) {
	steps := inManual(t, "README.md", `(?m)^\d\. (.*)`)
	if last := steps[len(steps)-1]; !strings.Contains(last, "`/mancala-admin check`") {
		t.Errorf("the last step is %q", last)
	}
}

func TestHostsAreToldToAllowForEveryMeasuredPeakOfMemory(t *testing.T) {
	allowed := mt.Must(strconv.Atoi(inManual(t, "docs/hosting.md", `(\d+) MB of memory`)[0]))
	for _, peak := range inManual(t, "docs/performance.md", `(?i)peak\D*(\d+) MB`) {
		if mt.Must(strconv.Atoi(peak)) > allowed {
			t.Errorf("hosts are told to allow %d MB, but the bot has peaked at %s MB", allowed, peak)
		}
	}
}
