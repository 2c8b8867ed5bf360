package records

import (
	"reflect"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

func TestAWrittenMatchReadsAsItWouldDecode(t *testing.T) {
	act := match.Act{ID: 1, User: mt.Ann, Guild: 1, Channel: 1}
	m := mt.Must(match.Challenge(act, match.Terms{Start: mt.Must(mancala.Start(mancala.Kalah, 6, 4))}, mt.Now))
	m.Seats[0].Name, m.Display.ToDelete = "Ann", []match.MessageID{7}
	w := mt.Must(Plan(persistence.Change{Put: persistence.Records{Matches: []match.Match{m}}}))[0]
	w.Row.Written()
	m.Display.ToDelete[0] = 8

	cached := mt.Must(w.Kind.DecodeCached(w.Key, w.Row.JSON))
	if cached != w.Row {
		t.Error("the match was decoded again")
	}
	mt.Same(t, "the match", cached.Record.Match, mt.Must(w.Kind.Decode(w.Key, w.Row.JSON)).Record.Match)
}

func TestAsReadKnowsEveryFieldThatIsSharedOrNotStored(t *testing.T) {
	var special []string
	var visit func(reflect.Type)
	visit = func(parent reflect.Type) {
		for f := range parent.Fields() {
			typ := f.Type
			if typ.Kind() == reflect.Array {
				typ = typ.Elem()
			}
			switch kind := typ.Kind(); {
			case typ == reflect.TypeFor[time.Time]() || typ == reflect.TypeFor[match.Game](): // neither can be changed
			case f.Tag.Get("json") == "-" || !f.IsExported() || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Pointer:
				special = append(special, parent.Name()+"."+f.Name)
			case kind == reflect.Struct:
				visit(typ)
			}
		}
	}
	visit(reflect.TypeFor[match.Match]())
	mt.Same(t, "such fields", special, []string{"Seat.Name", "Display.ToDelete"})
}

func TestGamesInPlayDoNotPushEachOtherFromTheCache(t *testing.T) {
	var written []Write
	for id := range match.ID(500) {
		m := mt.Setup{}.Playing("")
		m.ID = id + 1
		w := mt.Must(Plan(persistence.Change{Put: persistence.Records{Matches: []match.Match{m}}}))[0]
		w.Row.Written()
		written = append(written, w)
	}
	for i, w := range written {
		if mt.Must(w.Kind.DecodeCached(w.Key, w.Row.JSON)) != w.Row {
			t.Fatalf("match %d was decoded again", i+1)
		}
	}
}
