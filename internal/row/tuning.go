package row

func init() {
	declare[Tuning]("One attempt to read a node's settings.")
	declare[Setting]("One of a node's settings. All are written together, at a change and at least once a day.")
	declare[Finding]("What the audit says of one of a node's settings. Written with the settings.")
}

// Tuning is one reading of a node's settings.
type Tuning struct {
	Stamp
	Node string `tag:"node" doc:"Node whose settings were read."`
	Outcome
	Faults *int `field:"faults" doc:"Findings that hold one of the node's paths back."`
	Advice *int `field:"advice" doc:"Findings that may help."`
}

// Measurement implements Row.
func (Tuning) Measurement() string { return "tuning" }

// Setting is one value of a host.
type Setting struct {
	Stamp
	Node  string `tag:"node" doc:"Node that has it."`
	Name  string `tag:"name" doc:"A sysctl, or a name that begins with nic., cpu., disk. or version."`
	Group string `field:"group" doc:"net, vm, nic, cpu, disk or version."`
	Value string `field:"value" doc:"As the host gives it."`
}

// Measurement implements Row.
func (Setting) Measurement() string { return "setting" }

// Severity is how much a finding matters.
type Severity string

// The severities.
const (
	SeverityFault  Severity = "fault"
	SeverityAdvice Severity = "advice"
	SeverityOK     Severity = "ok"
)

// Finding judges one setting against its node's paths.
type Finding struct {
	Stamp
	Node     string   `tag:"node" doc:"Node that has the setting."`
	Setting  string   `tag:"setting" doc:"Name of the setting, or none for a node with nothing to change."`
	Severity Severity `field:"severity" doc:"fault (it holds a path back), advice (it may help) or ok."`
	Value    string   `field:"value" doc:"What it is."`
	Wanted   string   `field:"wanted" doc:"What it should be."`
	Sentence
}

// Measurement implements Row.
func (Finding) Measurement() string { return "finding" }
