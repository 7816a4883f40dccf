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

/** The same, in the languages that put the adjective behind its noun. */
export const EVERYDAY_THINGS_BEFORE = anyOf(`
	parking cours? portes? escaliers? batteries? mémoire disques? stockage dimensions? largeur hauteur
	diamètre poches? atelier médecine
	patios? piscinas? puertas? escaleras? bater[ií]as? memoria memória discos? medidas? dimensiones
	bolsillos? aparcamiento estacionam(?:i)?ento taller vuelos? medicina
	parcheggio cortile giardino piscine port[ae] scal[ae] sal[ae] tavoli posti ristorante bar garage
	dimensioni misure tasc(?:a|he) laboratorio officina voli
	área pátio portas? escadas? dimensões bolsos? oficina voos?
`);

/** Those for whom a private note is written. */
export const STAFF = anyOf(`
	staff team employees? colleagues agents
	mitarbeiter(?:innen)? mitarbeitende personal kolleg(?:en|innen)
	personnel équipe employés collaborateurs
	equipo empleados personale dipendenti personeel medewerkers equip[ae] funcionários colaboradores
`);

export const NOTE_WORDS = anyOf(`
	notes? memos? reminders? remarks? comments? notiz(?:en)? hinweise? vermerke? anmerkung(?:en)?
	remarques? notas? aviso notities? (?:opmerking|aantekening)(?:en)? observaç(?:ão|ões)
`);

/** What stands between "note" or "only" and "staff": "for the", "fürs", "réservé à l'". */
export const FOR_WORDS = anyOf(`
	for to the our für fürs an ans das die den unser pour au aux à le les para al el los per il i allo
	lo agli ai voor het de o a os ao
`);

export const ONLY_WORDS = anyOf(`
	only nur réservée?s? uniquement s[oó]lo exclusivo riservat[oa] alleen enkel apenas só somente
`);

/** Labels that say in so many words that customers must not read on. */
export const NOT_FOR_CUSTOMERS = anyOf(`
	not\\sfor\\s(?:customers|clients|guests|publication) do\\snot\\s(?:share|publish) notes?\\sto\\sself
	nicht\\sfür\\s(?:kunden|gäste) nicht\\s(?:weitergeben|veröffentlichen)
	ne\\spas\\s(?:diffuser|communiquer|partager|publier) no\\s(?:compartir|publicar|divulgar)
	non\\s(?:divulgare|condividere|pubblicare) niet\\s(?:delen|voor\\sklanten)
	não\\s(?:divulgar|partilhar|compartilhar|publicar)
`);

/** These show that "todo" is the Spanish or Portuguese for "all". */
export const IBERIAN_WORDS = anyOf(`
	el los las del al y es son está están con para por que en de una? nuestr[oa]s? se lo su sus sobre
	inclu[ií]d[oa]s? os um uma é são com em não noss[oa]s? pedidos? tipo o(?=\\s\\p{L})
`);

export const QUESTION_LABELS = anyOf('questions? fragen? preguntas? domand[ae] vraag perguntas?');
export const ANSWER_LABELS = anyOf(
	'answers? antwort(?:en)? r[ée]ponses? respuestas? rispost[ae] antwoord respostas?',
);

/** An answer that starts with one of these leans on its question. */
export const ANSWER_OPENINGS = anyOf(`
	yes no not nope sure only unfortunately sorry absolutely certainly usually always never then that
	this it they of\\scourse
	ja nein doch nur leider natürlich klar gerne? dann das(?=\\s(?:ist|geht|kostet)) oui non si
	seulement uniquement malheureusement bien\\ssûr sí s[oó]lo claro lamentablemente sì certo purtroppo
	soltanto nee alleen helaas zeker natuurlijk dat sim não só apenas infelizmente
`);

/** In a question, what follows one of these narrows it: "delivery to Ireland". */
export const NARROWING_WORDS = anyOf(`
	to for in on at from with without after before during outside over under if
	nach für im am bei mit ohne ins ab wenn pour en au aux à avec sans après vers le(?=\\s\\p{L}+di)
	para con sin a al si per senza se naar voor met zonder op als com sem em aos
`);

/** Words that every other question has, and that say nothing of its subject. */
export const ASKING_WORDS = anyOf(`
	what which when where does have much many long cost costs price take your there about with from
	offer possible need should will would could policy
	wann welche[mnrs]? kostet kosten viel lange gibt kann können haben habt eine[mnrs]? meine?[mnrs]?
	ihre?[mnrs]? eure?[mnrs]? dauert möglich sind wird
	quel(?:le)?s? quand comment combien vous votre coûte peut puis sont avez
	cuál(?:es)? cuándo cómo cuánto dónde cuesta puedo tienen
	quale quali quando come quanto dove costa posso sono avete
	wanneer welke hoeveel waar kost jullie zijn mijn qual quais como onde custa vocês
`);

/** A line that starts with one of these goes on from the line above. */
export const JOINING_WORDS = anyOf(`
	and or but unless except provided only\\s(?:if|on|for|with|in|when|from|until)
	und oder aber außer sofern nur\\s(?:wenn|bei|mit|für|am|im|an|ab|bis) et ou mais sauf y pero excepto
	salvo oppure ma tranne maar behalve tenzij mas exceto
`);

/** "Price: £5" describes the thing that the line above names. */
export const ATTRIBUTES = anyOf(`
	price costs? fee duration deposit preis kosten gebühr dauer kaution prix tarif durée precio
	duración prezzo costo durata prijs duur preço duração
`);

export const VALID_WORDS = anyOf('valid gültig valable valide v[áa]lid[oa] geldig');
export const FROM_WORDS = anyOf(`
	from ab vom von à\\spartir\\sd[ue] du dès desde(?:\\sel)? a\\spartir\\sdel? del dal vanaf van de
`);
export const UNTIL_WORDS = anyOf(`
	until till through to bis(?:\\szum)? jusqu['’](?:au|à) au hasta(?:\\sel)? fino\\sal? al
	tot(?:\\sen\\smet)? t/m até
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
	et le la les des du pour avec el los las del para con il di per het een van voor com
`);

function anyOf(words: string): string {
	return `(?:${words.trim().split(/\s+/).join('|')})`;
}
