// The shape of the data that the program puts into the page.

/** @typedef {[number, number, number, number]} Bounds west, south, east and north, in game units */
/** @typedef {Record<string, number>} Row one row of a series, by field */
/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {{bounds: Bounds, flat: string, textured: string | null}} Picture
 * @typedef {{letter: string, rescue: boolean, bounds: Bounds, layer: number, layers: number[], covered: boolean}} Zone
 * @typedef {{cell: number, eyes: number, walls: string, wallFields: string, spots: string, spotFields: string}} PackedGround
 *
 * @typedef {object} Atlas
 * @property {string} name
 * @property {Picture} picture the topmost played surfaces
 * @property {{name: string, picture: Picture}[]} floors by layer; empty if there is only one
 * @property {{layer: number, bounds: Bounds}[]} insets what the topmost surfaces cover
 * @property {Zone[]} zones
 * @property {PackedGround | null} ground
 */

/**
 * A row of `export rounds`.
 * @typedef {object} RoundReport
 * @property {number | null} number
 * @property {string} kind
 * @property {boolean} partial
 * @property {boolean} pistol
 * @property {number} start
 * @property {number | null} freeze_end
 * @property {number | null} end
 * @property {string | null} winner
 * @property {string | null} winner_team
 * @property {string | null} reason
 * @property {number | null} score_t
 * @property {number | null} score_ct
 * @property {string | null} buy_t
 * @property {string | null} buy_ct
 * @property {string | null} tactic_t
 * @property {string | null} tactic_ct
 * @property {number | null} plant_time
 * @property {string | null} site
 * @property {string | null} opening_killer
 * @property {string | null} opening_victim
 * @property {string | null} opening_side
 * @property {string | null} opening_place
 * @property {string | null} clutch_player
 * @property {string | null} clutch_side
 * @property {number | null} clutch_enemies
 * @property {boolean | null} clutch_won
 */

/**
 * @typedef {{from: number, to: number, map: number, tTeam: number, round: RoundReport | null}} Clip
 * @typedef {{time: number, until: number, killer: string | null, victim: string, killerSide: number, victimSide: number,
 *            weapon: number, headshot: boolean}} Kill
 *
 * @typedef {object} PackedFilm one clip from one perspective
 * @property {number} rows
 * @property {{id: number, series: string}[]} players
 * @property {string[]} hostages
 * @property {string} state
 * @property {string[]} names
 * @property {(number | number[])[][]} effects
 * @property {Kill[]} kills
 *
 * @typedef {object} Legend
 * @property {number} rate samples per second
 * @property {number} coneHalfDegrees
 * @property {string} playerFields
 * @property {string} hostageFields
 * @property {string} stateFields
 * @property {Row} side
 * @property {Row} marker
 * @property {Row} phase
 * @property {Row} bomb
 * @property {Row} effect
 *
 * @typedef {{images: {url: string, aspect: number}[], weapons: {title: string | null, icon: number}[], reasons: Row,
 *            bomb: number, kit: number, skull: number, headshot: number, person: number, star: number}} Icons
 * @typedef {Record<string, string | number | null>} Figures a row of `export stats`
 *
 * @typedef {object} Review
 * @property {{map: string, serverTime: number | null, duration: number}} recording
 * @property {string | null} perspective the only one in the file, if it is a team's or a side's
 * @property {string[]} teams
 * @property {Legend} legend
 * @property {Icons} icons
 * @property {Clip[]} clips
 * @property {Figures[]} stats
 * @property {Atlas[]} maps
 * @property {{title: string, films: PackedFilm[]}[]} views
 */

export {};
