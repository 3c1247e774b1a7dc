package row

func init() {
	declareDerived[RouteState]("Which route a direction was on, at each routine trace and at each change.")
	declareDerived[HopNode]("One address of a direction's present route. Its time is only its place in the table: select current = true, with no time range.")
	declareDerived[HopEdge]("One link between two hop rows. Select current = true, with no time range.")
}

// RouteState numbers a direction's routes, so that a timeline can colour them.
type RouteState struct {
	Stamp
	Direction
	Number   int `field:"number" doc:"1 for the first route seen, and at most 32. A known route keeps its number."`
	Branches int `field:"branches" doc:"Most addresses at one TTL: the equal-cost branches learnt."`
}

// Measurement implements Row.
func (RouteState) Measurement() string { return "route_state" }

// HopNode is a line of the hop table, and a node of the hop graph. Rows are
// rewritten in place, so each has every field that it ever had.
type HopNode struct {
	Stamp
	Direction
	Current bool     `field:"current" doc:"It is part of the present route."`
	ID      string   `field:"id" doc:"Unique within the direction, also for a silent hop."`
	TTL     int      `field:"ttl" doc:"Distance from the sender, which is 0."`
	Address string   `field:"address" doc:"The address, or * for a silent hop."`
	Name    string   `field:"name" doc:"Its node's name or reverse DNS name, or else the address."`
	Network string   `field:"network" doc:"Its network, or a dash."`
	RTTMs   *float64 `field:"rtt_ms" doc:"Round trip to it in the latest trace that it answered."`
	LossPct *float64 `field:"loss_pct" doc:"Share of that trace's probes that it did not answer. Routers limit answers, so see starts."`
	Starts  string   `field:"starts" doc:"loss or delay, where that starts here and carries on; or a dash."`
}

// Measurement implements Row.
func (HopNode) Measurement() string { return "hop" }

// HopEdge is an edge of the hop graph.
type HopEdge struct {
	Stamp
	Direction
	Current bool   `field:"current" doc:"It is part of the present route."`
	ID      string `field:"id" doc:"Unique within the direction."`
	Source  string `field:"source" doc:"Id of the nearer hop."`
	Target  string `field:"target" doc:"Id of the farther hop."`
	Flows   int    `field:"flows" doc:"Traced flows that take it."`
}

// Measurement implements Row.
func (HopEdge) Measurement() string { return "hop_edge" }
