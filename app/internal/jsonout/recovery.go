package jsonout

type recovery struct {
	SkillsRight   number   `json:"skills_right"`
	PatternsRight number   `json:"patterns_right"`
	BySkill       []number `json:"right_by_skill"`
	TruePattern   number   `json:"true_pattern_probability"`
	Covered       int      `json:"covered"`
	Intervals     int      `json:"intervals"`
	ItemError     number   `json:"item_rmse"`
	TrueRates     []number `json:"true_rates"`
	TrueSlip      []number `json:"true_slip"`
	TrueGuess     []number `json:"true_guess"`
}

func (d document) recovery() *recovery {
	v := d.Recovery
	if v == nil {
		return nil
	}
	return &recovery{
		number(v.SkillsRight), number(v.PatternsRight), numbers(v.BySkill), number(v.TruePatternProbability),
		v.Covered, v.Intervals, number(v.ItemError), numbers(v.TrueRates), numbers(v.Truth.Slip), numbers(v.Truth.Guess),
	}
}
