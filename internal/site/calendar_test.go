package site_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/site"
)

func holidaysOf2027(t *testing.T, calendar string) []string {
	s, err := site.Parse("timezone: America/Mexico_City\ncalendar: " + calendar)
	require.NoError(t, err)
	var days []string
	for day := time.Date(2027, 1, 1, 0, 0, 0, 0, s.Zone()); day.Year() == 2027; _, day = s.Day(day) {
		if s.DayType(day) == site.Holiday {
			days = append(days, day.Format("01-02"))
		}
	}
	return days
}

func TestNationalHolidays(t *testing.T) {
	assert.Equal(t, []string{"01-01", "02-01", "03-15", "05-01", "09-16", "11-15", "12-25"}, holidaysOf2027(t, "{country: MX}"))
	assert.Subset(t, holidaysOf2027(t, "{country: us}"), []string{"07-04", "07-05", "12-31"}, "observed days, one of them for 2028")
}

func TestOwnHolidaysInEachForm(t *testing.T) {
	for _, calendar := range []string{
		"{holidays: [2027-05-10, 2027-12-20..2027-12-22]}", "{file: testdata/holidays/sheet.csv}",
		"{file: testdata/holidays/typed.txt}", "{file: testdata/holidays/exported.ics}",
	} {
		assert.Equal(t, []string{"05-10", "12-20", "12-21", "12-22"}, holidaysOf2027(t, calendar), calendar)
	}
}

func TestDayTypesFollowTheSitesZoneAndWeekend(t *testing.T) {
	s, err := site.Parse("timezone: Asia/Riyadh\ncalendar: {weekend: [Friday, sat]}")
	require.NoError(t, err)
	thursdayNight := time.Date(2027, 5, 6, 21, 0, 0, 0, time.UTC)
	assert.Equal(t, site.Workday, s.DayType(thursdayNight.Add(-time.Second)))
	assert.Equal(t, site.Weekend, s.DayType(thursdayNight))
	assert.Equal(t, site.Workday, s.DayType(thursdayNight.Add(48*time.Hour)))
}

func TestDaysTileTimeAcrossClockChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, zone := range []string{"Europe/Zurich", "America/Santiago", "America/Havana", "Australia/Lord_Howe", "Asia/Beirut"} {
		s, err := site.Parse("timezone: " + zone)
		require.NoError(t, err)
		start, _ := s.Day(time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC))
		for range 800 {
			_, next := s.Day(start)
			require.InDelta(t, 24, next.Sub(start).Hours(), 1, "%s", start)
			require.NotEqual(t, start.Day(), start.Add(-time.Second).Day(), "%s", start)
			within, _ := s.Day(start.Add(time.Duration(random.Int64N(int64(next.Sub(start))))))
			require.Equal(t, start, within)
			start = next
		}
	}
}
