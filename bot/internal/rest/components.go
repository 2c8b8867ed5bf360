package rest

import "github.com/bwmarrin/discordgo"

// row is a row of buttons as Discord takes it. discordgo's own types marshal themselves at each level,
// which scans a board's buttons three times over.
type row struct {
	Type    discordgo.ComponentType `json:"type"`
	Buttons []button                `json:"components"`
}

type button struct {
	Type     discordgo.ComponentType `json:"type"`
	Style    discordgo.ButtonStyle   `json:"style"`
	Label    string                  `json:"label"`
	CustomID string                  `json:"custom_id"`
	Disabled bool                    `json:"disabled,omitempty"`
}

func rowsOf(buttons [][]discordgo.Button) []row {
	rows := make([]row, len(buttons))
	for i, line := range buttons {
		rows[i] = row{discordgo.ActionsRowComponent, make([]button, len(line))}
		for j, b := range line {
			rows[i].Buttons[j] = button{discordgo.ButtonComponent, b.Style, b.Label, b.CustomID, b.Disabled}
		}
	}
	return rows
}
