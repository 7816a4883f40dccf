/** Things that are "internal" in the everyday sense. Before any other word, it may be a marker. */
export const EVERYDAY_THINGS = anyOf(`
	doors? walls? windows? stairs? staircases? steps? lifts? corridors? courtyards? rooms? cabins?
	floors? blinds? shutters? glazing insulation lighting lights? painting paint plastering
	decorating cleaning fittings? fixtures? pipes? pipework plumbing wiring cables? cabling gears?
	hubs? frames? pockets? linings? seams? shelf shelves dimensions? widths? heights? depths? lengths?
	diameters? volumes? capacity measurements? threads? batter(?:y|ies) memory storage drives? hard
	ssds? antennas? aerials? microphones? speakers? filters? parts? components? damage temperatures?
	flights? medicine organs? parasites? bleeding injur(?:y|ies) examinations?
	festplatten? speicher akkus? batterien? antennen? mikrofone? lautsprecher laufwerke? werkstatt
	wäscherei bäckerei labor restaurant parkplatz parkplätze tiefgarage
`);

/** These make "Internal door code" a note again. */
export const PRIVATE_THINGS = anyOf(`
	codes? pins? passwords? passwort margins? marge mark-?ups? notes? notiz(?:en)? suppliers?
	lieferant(?:en)? wholesale einkauf(?:spreis)? staff we\\spay costs?\\sus
`);

/** Words of a heading that say for whom, where or when its facts hold. */
export const LIMITING_WORDS = anyOf(`
	members? non-members? subscribers? students? seniors? children kids adults? residents? trade
	wholesale corporate business(?=\\s(?:customers|clients|accounts)) vip premium gold silver
	branch office(?!\\shours) (?<=\\s)(?:plan|tier|store|site|campus|clinic) international overseas
	abroad weekends? weekdays? summer winter season off-peak christmas
	mitglieder nichtmitglieder studenten studierende senioren kinder erwachsene firmenkunden
	geschäftskunden privatkunden stammkunden filiale standort niederlassung (?<=\\s)tarif ausland
	wochenende sommer hauptsaison nebensaison
`);

/** No note ends on one of these. */
export const OPEN_ENDINGS = anyOf(`
	the an? of to and or but is are was be by with for from at in on that if than our their ask call
	und oder aber der die das den dem ist sind von mit für bei an im zu lautet
`);

function anyOf(words: string): string {
	return `(?:${words.trim().split(/\s+/).join('|')})`;
}
