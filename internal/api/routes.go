package api

import "longhaul/internal/row"

// RouteStage is how far an inquiry into a direction's route has come.
type RouteStage string

// The stages. A case in RouteWaiting has a job under way, and is not offered.
const (
	RouteStepped  RouteStage = "stepped"  // ping's TTL or least RTT has stepped
	RouteDiffers  RouteStage = "differs"  // a trace contradicts the known route
	RouteUnlearnt RouteStage = "unlearnt" // its branches were not surveyed in the last day
	RouteWaiting  RouteStage = "waiting"
	RouteSame     RouteStage = "same"
	RouteUnclear  RouteStage = "unclear" // too few hops answered
	RouteChanged  RouteStage = "changed"
	RouteRecorded RouteStage = "recorded"
	RouteMeasured RouteStage = "measured" // the follow-up is over, and there are pings to compare
)

// RouteCase is what GET /api/routes/next offers to the path-change tab.
type RouteCase struct {
	// ID differs at each stage, so that a decision sent twice is carried out once.
	ID string `json:"id"`
	row.Direction
	Stage RouteStage `json:"stage"`
	// Surveys counts those that the case has had.
	Surveys int `json:"surveys"`
}

// RouteAction is what to do next about a case.
type RouteAction string

// The actions.
const (
	RouteLook   RouteAction = "look"   // trace a few flows, to see whether any differs
	RouteSurvey RouteAction = "survey" // trace many, and judge the route by them
	RouteRecord RouteAction = "record"
	RouteTest   RouteAction = "test" // a follow-up throughput test, if the budget allows
	RouteCost   RouteAction = "cost" // add the figures before and after to the event
	RouteClose  RouteAction = "close"
)

// RouteDecision is the tab's answer, to POST /api/routes/decide.
type RouteDecision struct {
	RouteCase
	Action RouteAction `json:"action"`
	// Flows is how many to trace.
	Flows int `json:"flows"`
	// HoldDownMinutes is how long after a change a return is counted in the same event.
	HoldDownMinutes float64 `json:"hold_down_minutes"`
}
