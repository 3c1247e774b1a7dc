package site

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// How often reports are issued.
const (
	Weekly  = "weekly"
	Monthly = "monthly"
)

// Reports says whose reports they are, and when they are issued.
type Reports struct {
	Institution string   `json:"institution" doc:"Name at the head of each report, in up to 200 characters."`
	Logo        string   `json:"logo" doc:"A PNG or JPEG file on the hub, shown beside it."`
	Issue       string   `json:"issue" enum:"monthly,weekly,off" doc:"Issue and keep a report of each calendar month, or of each week from Monday. Default monthly."`
	Email       []string `json:"email" doc:"Addresses to mail issued reports to. Needs smtp under notices."`
}

func (r *Reports) defaults() { r.Issue = Monthly }

// The logo is not read here, since only the hub has it.
func (r *Reports) check(c *checker) {
	if utf8.RuneCountInString(r.Institution) > 200 {
		c.fail(&r.Institution, "the institution's name is longer than 200 characters; shorten it")
	}
	if r.Logo != "" && !slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(r.Logo))) {
		c.fail(&r.Logo, "%q is not a .png or .jpg file; save the logo as one", r.Logo)
	}
	c.checkRecipients(&r.Email)
}
