/** As in English, the repeated word sets hold no word that could build a claim or a promise. */
export const GERMAN_COURTESIES: Record<string, string[]> = {
	greeting: [
		'(hallo|hi|hey|moin|servus|grüezi|grüß gott|guten (tag|morgen|abend)) [zusammen|[liebe|lieber] <addressee>]',
		'(liebe|lieber|liebes|sehr (geehrte|geehrter)) (<addressee>|damen und herren|kundin|kunde|gast|gäste|team)',
	],
	addressee: ['[herr|frau|familie] [prof] [dr] <name>'],
	closing: [
		'[mit] <warm>+ (grüße|grüßen|gruß|grüsse|grüssen|gruss) [aus <topic>]',
		'gruß|grüße|herzlich|herzlichst|alles (gute|liebe)|bis bald|hochachtungsvoll',
	],
	warm: [
		'viele|vielen|liebe|lieben|beste|besten|bestem|schöne|schönen|sonnige|den|ganz',
		'herzliche|herzlichen|herzlichem|herzlicher|freundliche|freundlichen|freundlichem|freundlicher|sportliche|sportlichen',
	],
	signOff: [
		'[ihr|ihre|dein|deine|euer|das] <business> [team|kundenservice]',
		'[ihr|dein|euer|das] (team|praxisteam|serviceteam|kundenservice) [von|vom|der|des|von der|aus dem|im] <business>',
	],
	courtesy: ['<thanks>|<praise>|<gladness>|<apology>|<hope>|<invitation>|<wish>'],
	softener: [
		'[bitte] (beachten sie|beachte) [bitte] [dass]|zur (info|information)|kurz gesagt|übrigens',
		'[die] gute nachricht|zu (ihrer|deiner) frage|(es tut|tut) (uns|mir) leid [aber]',
	],
	yes: ['ja [gern|gerne|natürlich|klar]|natürlich|selbstverständlich|[sehr] (gern|gerne)|klar'],
	no: ['nein|leider (nein|nicht)'],
	confirmation: [
		'[ja] (das (stimmt|ist (richtig|korrekt))|genau|richtig|einverstanden|abgemacht|kein problem)',
		'[ja] (sie haben recht|wie (besprochen|vereinbart|zugesagt))',
	],
	leadIn: [
		'[[sehr] (gern|gerne)] (hier|anbei|nachfolgend) [sind|ist|finden sie|findest du|kommt|kommen] <outline-word>+ [<topic> <outline-word>*]',
		'[sehr] (gern|gerne)|kurz (zusammengefasst|gesagt)|im überblick|es gilt folgendes',
		'<telling>',
	],
	telling: [
		'[sehr] (gern|gerne) <tell> (wir|ich) <outline-word>+ [<topic>] [mit|zusammen|weiter]',
		'(wir|ich) <tell> [ihnen|dir|sie|dich] (gern|gerne) <outline-word>* [<topic>] [mit|zusammen|weiter]',
	],
	tell: [
		'nennen|nenne|erklären|erkläre|erläutern|beantworten|beantworte|informieren|informiere|helfen|helfe|fassen|teilen',
	],
	'outline-word': [
		'ihnen|dir|sie|dich|die|der|das|den|ein|eine|einen|unsere|unseren|unserer|ihre|ihren|deine|alle|und|zu|zum|zur|im|auf|für|über',
		'kurze|kurzer|kurzen|kurz|wichtigsten|wichtigste|gewünschten|beiden|dazu|dabei|überblick|übersicht|blick|vergleich',
		'preise|kosten|zeiten|öffnungszeiten|details|informationen|infos|antwort|antworten|frage|fragen|konditionen|tarife|angaben|eckdaten',
	],

	thanks: [
		'[ganz] [vielen|herzlichen|besten|lieben|schönen]* (dank|danke|dankeschön) [schön|sehr|ihnen|dir|auch|nochmals]* [<thanked>]',
		'(wir danken|ich danke) (ihnen|dir) [sehr|herzlich] [<thanked>]',
		'(wir bedanken uns|ich bedanke mich) [herzlich] <thanked>',
		'(haben sie|hab) (vielen|herzlichen|besten) dank [<thanked>]',
	],
	thanked: ['für <thanked-word>+ [<about>]', '<that-you>'],
	'thanked-word': [
		'ihre|ihr|ihren|deine|dein|deinen|die|das|den|und|freundliche|nette|liebe|schnelle|ausführliche|offene|offenen|netten',
		'nachricht|anfrage|frage|fragen|nachfrage|rückfrage|e mail|email|mail|schreiben|zeilen|worte|interesse|geduld',
		'verständnis|vertrauen|rückmeldung|feedback|hinweis|kontaktaufnahme|treue|nachfragen|antwort|anregung',
	],
	'that-you': ['dass (sie|du) <that-word>+'],
	'that-word': [
		'sich|dich|uns|an|bei|mit|für|zu|von|so|vorab|vorher|noch|einmal|wieder|die|zeit|haben|hast|sind|bist|kontakt|interesse',
		'melden|meldest|gemeldet|fragen|fragst|gefragt|nachfragen|nachfragst|nachgefragt|denken|denkst|gedacht|schreiben|schreibst',
		'geschrieben|wenden|wendest|gewandt|interessieren|interessierst|genommen|aufgenommen|besuchen möchten|kommen möchten|<business>',
	],
	about: [
		'(zu|zur|zum|bezüglich|wegen|betreffend|über|an|am|mit|bei) <matter>',
		'(im namen|im auftrag|für|von) [des|der|von|den|die|das] <organisation>',
	],
	matter: [
		'[<their>] (<reference>|<echo>)',
		'[unser|unsere|unserem|unseren|unserer|<their>] (<subject>|haus|angebot|<business>)|uns',
	],
	their: [
		'der|die|das|dem|den|des|ihr|ihre|ihrer|ihrem|ihren|ihres|dein|deine|deiner|deinem|deinen',
	],
	reference: ['[<record>] [nr|nummer|mit der nummer] <code>'],
	record: [
		'bestellung|buchung|rechnung|auftrag|vorgang|ticket|reservierung|vertrag|anfrage|termin|sendung|konto',
		'kundennummer|bestellnummer|buchungsnummer|rechnungsnummer|auftragsnummer|vertragsnummer|mitgliedsnummer',
	],
	praise: [
		'[das ist|was für] [eine] [sehr] (gute|berechtigte|wichtige|schöne|tolle|nette) (frage|idee)',
		'[herzlichen] glückwunsch [(zu|zum|zur) <theirs>]',
		'(wir verstehen|ich verstehe) (ihre|ihren|ihr|deine|deinen) (frage|sorge|ärger|enttäuschung|anliegen|unmut) [gut]',
		'das (verstehen wir|verstehe ich|(können wir|kann ich) [gut] (verstehen|nachvollziehen)) [gut]',
	],
	gladness: [
		'[wie|sehr] (schön|toll) (<that-you>|von (ihnen|dir) zu (hören|lesen))',
		'(wir freuen uns|ich freue mich|es freut (uns|mich)|das freut (uns|mich)) [sehr|schon]* [<pleasure>]',
		'<telling>|gern geschehen',
	],
	pleasure: [
		'<that-you>|über <thanked-word>+ [<about>]|von (ihnen|dir) zu hören',
		'auf (sie|dich|euch|(ihren|deinen) besuch|(ihre|deine) (nachricht|antwort|rückmeldung))',
		'[darauf] (sie|dich) [bald|wieder|bei uns]* (zu (sehen|begrüßen)|begrüßen zu dürfen|kennenzulernen)',
	],
	apology: [
		'[es|das] tut (uns|mir) [sehr|wirklich] leid [<regret>]',
		'(wir bedauern|ich bedaure) [das|sehr]* [<regret>|die <trouble>]',
		'[bitte] (entschuldigen sie|entschuldige) [bitte] [(die|das) <trouble>]',
		'entschuldigung [für (die|das) <trouble>]|[wie] schade',
		'(wir bitten|ich bitte) [sie|dich] [dafür|hierfür] um [ihr|dein] (verständnis|entschuldigung|geduld)',
	],
	regret: [
		'[das] zu (hören|lesen)',
		'dass (wir|ich) [ihnen|dir] (keine (bessere|besseren|andere) (nachricht|nachrichten|antwort|auskunft) (haben|habe|geben (können|kann))|[hier|da] nicht (helfen|weiterhelfen) (können|kann))',
		'dass (sie|du) (nicht (kommen|reisen|teilnehmen) (können|kannst)|warten (mussten|musstest|müssen)|(unzufrieden|krank) (sind|bist)|<trouble> (haben|hatten|hast))',
		'(wegen|mit|für) <theirs>',
	],
	trouble: [
		'umstände|unannehmlichkeiten|verzögerung|wartezeit|verwirrung|missverständnis|späte antwort|ärger|probleme|schwierigkeiten',
	],
	theirs: ['[<their>] [neuen|neue|weitere|weiteren] (<echo>|<pastime>|<trouble>)'],
	hope: ['(wir hoffen|ich hoffe|hoffentlich) <hope-word>+ [<theirs>] [weiter]'],
	'hope-word': [
		'das|dies|diese|die|der|dass|es|damit|ihnen|dir|ihre|ihrer|deine|deiner|sie|bei|ist|sind|wir|ich|schon|etwas|so|alles|bald|zu',
		'hilft|helfen|weiter|weiterhilft|weiterhelfen|geholfen|weitergeholfen|haben|konnten|konnte|beantwortet|klärt|hilfreich',
		'frage|fragen|antwort|auskunft|information|informationen|angaben|planung|entscheidung|geht|gut|sehen',
	],
	invitation: [
		'[<if-needed>] <ask> [<if-needed>]',
		'(wir (stehen|sind|helfen)|ich (stehe|bin|helfe)) <urging>* [<if-needed>] <urging>* (zur verfügung|da|weiter)',
	],
	ask: [
		'<urging>* (melden sie sich|(melde|meld) dich|schreiben sie|schreib|schreibe|fragen sie|frag|antworten sie|kontaktieren sie|wenden sie sich|wende dich|kommen sie|sagen sie|sag|geben sie|gib) <urging>* [<if-needed> <urging>*] [nach|bescheid|an uns|auf uns zu|auf diese (e mail|nachricht)]',
		'(stehen wir|stehe ich|sind wir|bin ich|helfen wir|helfe ich) <urging>* [<if-needed>] [zur verfügung|da|weiter]',
		'(können sie|kannst du|sie können|du kannst) [sich|dich] <urging>* (melden|schreiben|an uns wenden|kontaktieren)',
		'(lassen sie|lass) es (uns|mich) <urging>* wissen',
		'zögern sie [bitte] nicht (uns zu (kontaktieren|schreiben)|sich [bei uns] zu melden|nachzufragen)',
		'(gern|gerne) (stehen wir|stehe ich) [ihnen|dir] [<if-needed>] zur verfügung',
	],
	urging: [
		'bitte|gern|gerne|einfach|jederzeit|wieder|erneut|kurz|doch|sehr|natürlich|selbstverständlich|uns|mir|ihnen|dir|bei uns|für (sie|dich)',
	],
	'if-needed': [
		'(bei|für|mit) [weiteren|weitere|allen|alle|offenen|sonstigen] (fragen|rückfragen|unklarheiten|bedarf|auskünfte|anliegen)',
		'(wenn|falls|sollten|sollte|solltest|sofern) <needed-word>+',
		'(haben sie|hast du) [noch] [weitere] fragen',
	],
	'needed-word': [
		'sie|du|noch|weitere|etwas|sonst|fragen|rückfragen|haben|hast|offen|unklar|ist|sind|sein|bleibt|bleiben|es|gibt',
		'hilfe|unterstützung|informationen|brauchen|brauchst|benötigen|mehr|wissen möchten|wissen möchtest|auftauchen|bestehen|dazu',
		'wir [ihnen|dir] [noch] (helfen|weiterhelfen) können',
	],
	wish: [
		'[(wir wünschen|ich wünsche) (ihnen|dir|euch)] [noch|weiterhin|schon jetzt] <wished> [und <wished>]',
		'(haben sie|hab) [noch] <wished>',
		'(kommen sie|komm) gut (an|her|nach hause)|(bleiben sie|bleib) gesund',
		'(genießen sie|genieß|genieße) <their> <pastime>',
		'[herzliche|viele|liebe] grüße an [den|die|das] <organisation>',
	],
	wished: [
		'[einen|eine|ein] <pleasant> <pastime> [noch]',
		'(viel (freude|spaß|erfolg|vergnügen|glück)|alles gute|gutes gelingen) [dabei|damit|(bei|beim|für|mit|im|am|zum|zur|auf) (<theirs>|<topic>|<activity>)]',
	],
	pleasant: [
		'schönen|schöne|schönes|guten|gute|gutes|angenehmen|angenehme|angenehmes|erholsamen|erholsame|erholsames',
		'wunderbaren|wunderbare|tollen|tolle|frohe|frohes|entspannte|entspannten|sichere|gelungene|gelungenes|baldige|schnelle',
	],
	pastime: [
		'tag|abend|woche|wochenende|zeit|reise|anreise|heimreise|fahrt|aufenthalt|urlaub|erholung|besserung|genesung',
		'feier|fest|feiertage|start|planung|reiseplanung|vorbereitung|vorbereitungen|training|kurs|umzug|projekt|prüfung',
		'entscheidung|auswahl|suche|ausflug|besuch|sommer|appetit|hochzeit|geburtstag|restwoche|start in die woche',
	],
};
