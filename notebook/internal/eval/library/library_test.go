package library

import (
	"go/types"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

func TestEveryPackageHasTypesAndValues(t *testing.T) {
	for _, path := range Paths() {
		pkg, err := Load(path)
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		values := Values(pkg)
		for _, name := range pkg.Scope().Names() {
			obj := Lookup(path, name)
			if obj == nil || isGeneric(obj.Type()) {
				continue
			}
			if !values[name].IsValid() {
				t.Errorf("%s.%s has a type but no value", path, name)
			}
		}
	}
}

func isGeneric(t types.Type) bool {
	if constraint, ok := t.Underlying().(*types.Interface); ok && !constraint.IsMethodSet() {
		return true
	}
	generic, ok := t.(interface{ TypeParams() *types.TypeParamList })
	return ok && generic.TypeParams().Len() > 0
}

func TestConstantsAreThoseOfThisPlatform(t *testing.T) {
	for name, want := range map[string]string{
		"os.O_CREATE":      strconv.Itoa(os.O_CREATE),
		"os.PathSeparator": strconv.Itoa(os.PathSeparator),
		"runtime.GOOS":     strconv.Quote(runtime.GOOS),
	} {
		path, name, _ := strings.Cut(name, ".")
		if got := Lookup(path, name).(*types.Const).Val().ExactString(); got != want {
			t.Errorf("%s.%s = %s, want %s", path, name, got, want)
		}
	}
}

func TestOurFunctionsKeepTheirDocComments(t *testing.T) {
	if doc := Doc(Lookup(Core, "Parse").Pkg(), Lookup(Core, "Parse")); !strings.HasPrefix(doc, "Parse ") {
		t.Errorf("the doc comment of Parse is %q", doc)
	}
}
