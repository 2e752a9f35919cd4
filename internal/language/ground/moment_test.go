package ground_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestDatesAndTimesCompareHoweverTheyAreSpelled(t *testing.T) {
	const before, same = "[true,false,false]", "[false,true,false]"
	for cells, want := range map[string]string{
		"9:30;10:30": before, "11:00 AM;01:00 PM": before, "12:15 am;1:00 am": before, "12:15pm;1:00pm": before, "26:00;100:00": before,
		"2027-03-01 9:30;2027-03-01 10:30": before, "2027-9-30;2027-10-01": before, "1969-12-31;1970-01-01": before,
		"09:00;9:00:00": same, "13:00;1:00 PM": same, "2027-03-01;2027-03-01T00:00:00.000": same,
		"2027-03-01;09:00": "expected two", "2027-02-30;2027-03-01": "expected two", "28/05/2027;03/06/2027": "expected two", "$9;$10": "expected two",
		"Mar 9;Mar 10": "expected two", "Friday, March 5;Monday, March 1": "expected two", "Marta 1;Mayo 1": before, "13:00 AM;1:00": "expected two",
	} {
		const text = "param t\nparam c = [t[0].a < t[0].b, t[0].a = t[0].b, t[0].a > t[0].b]"
		if got := lastParam(t, text, "t.csv", "A;B\n"+cells+"\n"); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
	}
}

func TestMinutes(t *testing.T) {
	const table = "Day,Start,End\n2027-02-28,9:30,1:00 PM\n2027-03-01,22:00,22:00:30\n"
	for text, want := range map[string]string{
		`[minutes(t[0].end) - minutes(t[0].start), minutes("26:00")]`: "[210,1560]",
		`[(minutes(d) - minutes("2027-02-27")) / 1440 for d in D]`:    "[1,2]",
		`minutes(t[1].end)`:                      "row 3, column End: expected a date such as 2027-03-01, or a time in whole minutes",
		`minutes(9)`:                             "found the number 9",
		`table {["Pay"], ["12.5"]}[0].pay * 100`: "a smaller unit",
		`t[0].start > 9`:                         "write minutes(...) around it",
	} {
		if got := lastParam(t, "param t\nenum D = t.day\nparam c = "+text, "t.csv", table); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

// A list in JSON is at fault as a formula with no value is in a workbook.
func TestACellAtFaultNeverPassesForEmpty(t *testing.T) {
	for _, loop := range []string{`r.mon = "" for r in t`, `r["Mon"] = "" for r in t`, `r[d] = "" for r in t, d in D`, `r[1] = "" for r in t`, `b = "" for (a, b) in t`} {
		got := lastParam(t, fmt.Sprintf("param t\nenum D = Mon\nparam c = [%s]", loop), "t.json", `[{"Name": "Ann", "Mon": [1]}]`)
		if !strings.Contains(got, "a cell holds one value") {
			t.Errorf("%s: %s", loop, got)
		}
	}
}

func TestAMemberIsBeforeADateOnlyIfItsEnumIsInOrder(t *testing.T) {
	const text = "param t\nenum D = t.day\nparam c = [d < \"2027-03-10\" for d in D]"
	for days, want := range map[string]string{"2027-3-9\n2027-03-10": "[true,false]", "2027-03-10\n2027-03-09": "not that of time"} {
		if got := lastParam(t, text, "t.csv", "Day\n"+days); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", days, got, want)
		}
	}
}
