package version

import (
	"os"
	"strings"
	"testing"
)

func TestFyneAppHasTheSameVersion(t *testing.T) {
	metadata, err := os.ReadFile("../../../FyneApp.toml")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(metadata), `Version = "`+Number+`"`) {
		t.Errorf("FyneApp.toml does not say %s", Number)
	}
}
