import { GERMAN_COURTESY_WORDS } from './german-courtesy-words';

/** Built like the English ones: an opening that asserts nothing, then harmless words. */
export const GERMAN_COURTESIES: Record<string, string[]> = {
	...GERMAN_COURTESY_WORDS,

	greeting: [
		'(hallo|hi|hey|hoi|salü|moin [moin]|servus|grüezi|grüß (gott|dich)|guten (tag|morgen|abend)) [zusammen|[liebe|lieber] <addressee>]',
		'(liebe|lieber|liebes|werte|werter|sehr (geehrte|geehrter)) (<addressee>|damen und herren|kundin|kunde|gast|gäste|team)',
	],
	addressee: ['[herr|frau|familie] [prof] [dr] <name>'],
	closing: [
		'[mit] [den|ganz] <warm>+ (grüße|grüßen|gruß|grüsse|grüssen|gruss) [(aus|vom) [dem|der] (<topic>|<business>)|nach <organisation>]',
		'lg|vg|mfg|zum wohl|tschüss|ciao|ihr praxisteam|ihr team|gruß|grüße|herzlich|herzlichst|alles liebe|hochachtungsvoll',
		'bis (bald|demnächst|dann|dahin) [bei uns|(im|in der) <topic>]',
	],
	signOff: [
		'[ihr|ihre|dein|deine|euer|eure|das] <business> [team|kundenservice]',
		'[ihr|dein|euer|das] (team|praxisteam|serviceteam|kundenservice) [von|vom|der|des|von der|aus dem|im] <business>',
	],
	courtesy: ['<thanks>|<praise>|<gladness>|<apology>|<hope>|<invitation>|<wish>'],
	softener: [
		'[bitte] (beachten sie|beachte) [bitte] [dass]|zur (info|information)|kurz gesagt',
		'[die] gute nachricht|zu (ihrer|deiner) frage|(es tut|tut) (uns|mir) leid [aber]',
	],
	yes: ['ja [gern|gerne|natürlich|klar]|natürlich|selbstverständlich|[sehr] <gladly>|klar'],
	no: ['nein|leider (nein|nicht)'],
	confirmation: [
		'[ja] (das (stimmt|ist (richtig|korrekt))|genau|richtig|einverstanden|abgemacht|kein problem)',
		'[ja] (sie haben recht|wie (besprochen|vereinbart|zugesagt))',
	],
	leadIn: [
		'[[sehr] <gladly>] (hier|anbei|nachfolgend) [sind|ist|finden sie|findest du|kommt|kommen] (<outline>|<subject>)+',
		'[sehr] <gladly>|kurz (zusammengefasst|gesagt)|es gilt folgendes|das wichtigste [in kürze|vorab|im überblick|auf einen blick]|<telling>',
		'(im|zu|zum|zur|die|das|unsere) (<outline>|<topic>)+',
		'<gladly> (geben|gebe) (wir|ich) <outline>+ [<topic>]',
	],
	gladly: ['gern|gerne'],
	telling: [
		'[sehr] <gladly> <tell> (wir|ich) (<outline>|<topic>)* [zusammen]',
		'[das|dabei|da] ((wir|ich) <tell>|<tell> (wir|ich)) [ihnen|dir|sie|dich] [sehr] <gladly> (<outline>|<topic>)* [zusammen]',
		'<gladly> (geben|gebe) (wir|ich) [ihnen|dir] [dazu] auskunft',
	],
	tell: [
		'nennen|nenne|erklären|erkläre|erläutern|beantworten|beantworte|informieren|informiere|helfen|helfe|fassen|teilen',
	],
	outline: [
		'<link>|<talk>|sie|und|kurze|kurzer|kurzen|kurz|wichtigsten|wichtigste|gewünschten|beiden|aktuellen',
		'übersicht|blick|vergleich|preise|preisen|kosten|zeiten|öffnungszeiten|konditionen|tarife|eckdaten|möglichkeiten',
	],

	plain: ['<link>|<nice>|<talk>|<pastime>|<trouble>|und (<link>|<nice>|<talk>|<pastime>)'],
	echoed: [
		'(zu|zur|zum|an|am|für|mit|bei|von|über) [<their>] [neuen|neue] <matter>+',
		'(unser|unsere|unserem|unseren|unserer) (<subject>|<business>|angebot|leistungen|preisen|kursen|produkten|studio|praxis|hotel)+',
		'(bezüglich|wegen|betreffend|im namen|im auftrag) [<their>|von] <matter>+',
	],
	matter: ['<reference>|<subject>|<echo>|<organisation>|<business>'],
	reference: ['[<record>|<noun>] [nr|nummer|mit der nummer] <code>'],
	record: [
		'bestellung|buchung|rechnung|auftrag|vorgang|ticket|reservierung|vertrag|anfrage|termin|sendung|konto|mitgliedschaft',
		'kundennummer|bestellnummer|buchungsnummer|rechnungsnummer|auftragsnummer|vertragsnummer|mitgliedsnummer',
	],
	'any-words': ['(<plain>|<echoed>)+'],
	'that-you': [
		'dass (sie|du|ihr) (<plain>|<you-do>|(zufrieden|interessiert) (sind|bist)|dabei sein (möchten|möchtest|wollen)|<business>|für (<their>|unser|unsere|unseren) <topic>)+',
	],

	thanks: [
		'[ganz|zunächst|nochmals] <warm>* (dank|danke|dankeschön|merci) [schön|sehr|ihnen|dir|auch|nochmals|im voraus]* [<thanked>]',
		'(wir danken|ich danke) [ihnen|dir] [sehr|herzlich] [<thanked>]',
		'(wir bedanken uns|ich bedanke mich) [herzlich] <thanked>',
		'(haben sie|hab) <warm> dank [<thanked>]',
	],
	yours: ['<their> [neuen|neue] <nice>* <noun>'],
	thanked: [
		'(für|fürs) <plain> [<any-words>]',
		'für <plain>* <talk> (der|des) <organisation>',
		'<that-you>',
		'der nachfrage',
	],
	praise: [
		'[das ist|was für] [eine] [sehr] (gute|berechtigte|wichtige|verständliche) frage',
		'(was für|das klingt nach) (ein|eine|einem|einer) <nice> (idee|nachricht|anlass|plan|<pastime>)',
		'[das ist] eine (schöne|nette|tolle) idee|das (ist|klingt) [sehr|wirklich|natürlich] (ärgerlich|verständlich|spannend)',
		'[herzlichen] glückwunsch [<any-words>]|[herzlich] willkommen [bei uns|(bei|im|in der) <business>]',
		'(wir verstehen|ich verstehe) <their> (<talk>|<trouble>) [sehr] [gut]',
		'(das|<their> (<talk>|<trouble>)) (verstehen wir|verstehe ich|(können wir|kann ich) [sehr] [gut] (verstehen|nachvollziehen)) [gut]',
	],
	gladness: [
		'[wie|sehr] (schön|toll|gut|prima) (<that-you>|[wieder] von (ihnen|dir) zu (hören|lesen))',
		'(wir freuen uns|wir würden uns [sehr] freuen|ich freue mich|(es|das) freut (uns|mich)|freut (uns|mich)) [sehr|schon]* [<pleasure>]',
		'(über <plain>+|auf (ihren|deinen) besuch) (freuen wir uns|freue ich mich) [sehr]',
		'<telling>|gern geschehen',
	],
	pleasure: [
		'<that-you>|über <any-words>|[wieder] von (ihnen|dir) zu hören|zu hören <that-you>',
		'auf (sie|dich|euch|(ihren|deinen|euren) besuch|(ihre|deine) (nachricht|antwort|rückmeldung)) [bei uns]',
		'[darauf] (sie|dich) [bald|wieder|bei uns]* (zu (sehen|begrüßen)|begrüßen zu dürfen|kennenzulernen)',
	],
	apology: [
		'[es|das] tut (uns|mir) [sehr|wirklich|aufrichtig] leid [<regret>]',
		'(wir bedauern|ich bedaure|das bedauern wir) [das|es|sehr]* [<regret>|die <trouble>]',
		'[bitte] (entschuldigen sie|entschuldige) [bitte] [(die|das) <troubled>]',
		'entschuldigung [für (die|das) <troubled>]|[wie|sehr] schade [<regret>]',
		'(wir bitten|ich bitte|(dafür|hierfür) bitten wir) [sie|dich] [dafür|hierfür] um [ihr|dein|etwas] (verständnis|entschuldigung|geduld|nachsicht)',
		'wir bitten (dies|das|(die|das) <troubled>) zu entschuldigen',
		'leider (haben wir|habe ich) keine (bessere|besseren) <talk> [für (sie|dich)]',
	],
	troubled: ['<trouble>|(späte|verspätete) (antwort|rückmeldung)'],
	regret: [
		'[das] zu (hören|lesen)',
		'[dass (wir|ich)] <link>* keine (bessere|besseren|andere|positive|erfreulichere) <talk> [für (sie|dich)] [zu] (haben|habe|(geben|mitteilen) [zu] (können|kann))',
		'[dass (wir|ich)] <link>* nichts (anderes|besseres) (mitteilen|sagen) [zu] (können|kann)',
		'[dass (wir|ich)] <link>* nicht (helfen|weiterhelfen|dienen) [zu] (können|kann)',
		'[zu hören] dass (sie|du) (<link>|<trouble>|<you-do>|nicht|reisen|teilnehmen|können|kannst|warten|mussten|musstest|müssen|sind|bist|unzufrieden|krank|verlassen|gehen|hatten|hattest)+',
		'(wegen|mit|für) <plain>+',
	],
	hope: [
		'(wir hoffen|ich hoffe|hoffentlich) [sehr] [dass] (<plain>|<does>|sie|du|wir|ich|bei <yours>)+',
		'(wir hoffen|ich hoffe) auf <plain>+',
	],
	invitation: [
		'[<if-needed>] <ask> [<if-needed>]',
		'[<gladly>] (<stand> (wir|ich)|(wir|ich) <stand>) <urging>* [<if-needed>] <urging>* (zur verfügung|zur seite|bereit|da|weiter|behilflich)',
		'<if-needed> <stand> (wir|ich) <urging>* [zur verfügung|zur seite|da|weiter|behilflich]',
		'[weitere] fragen (beantworten wir|beantworte ich) <urging>+',
	],
	stand: ['stehen|stehe|sind|bin|helfen|helfe'],
	ask: [
		'<urging>* <contact> <urging>* [<if-needed> <urging>*] [nach|bescheid|an uns|auf uns zu|auf diese (e mail|nachricht)|eine [kurze] nachricht]',
		'((können|dürfen) sie|kannst du|sie können|du kannst) [sich|dich] <urging>* [<if-needed>] <urging>* (melden|schreiben|an uns wenden|kontaktieren|nachfragen)',
		'(lassen sie|lass) (es (uns|mich)|(uns|mich) [das]) <urging>* wissen',
		'(zögern sie|zögere) [bitte] nicht (uns zu (kontaktieren|schreiben)|(sich|dich) [bei uns] zu melden|nachzufragen)',
		'einfach (melden|nachfragen|antworten)',
		'genügt eine [kurze] (nachricht|antwort|e mail)',
	],
	contact: [
		'(melden|wenden) sie sich|(melde|meld|wende) dich|schreib|schreibe|frag|antworte|sag|gib',
		'(schreiben|fragen|antworten|kontaktieren|kommen|sagen|geben) sie',
	],
	urging: [
		'bitte|<gladly>|einfach|jederzeit|wieder|erneut|kurz|doch|sehr|ruhig|natürlich|selbstverständlich',
		'uns|mir|ihnen|dir|bei uns|für (sie|dich)|noch einmal|nochmal',
	],
	'if-needed': [
		'(bei|für|mit) <link>* [offenen] <talk> [(und|oder) (<talk>|wünschen|wünsche)] [dazu]',
		'(wenn|falls|sollten|sollte|solltest|sofern) (<link>|<talk>|<wonder>|offen|wir <link>* (helfen|weiterhelfen|tun) können)+',
		'(haben sie|hast du) [noch] [weitere] fragen',
	],
	wish: [
		'[([wir] wünschen|[ich] wünsche) [ihnen|dir|euch] [und <plain>+|beiden|allen]|ihnen|dir] [noch|weiterhin|schon jetzt|bis dahin|allzeit|jetzt schon] <wished> [und <wished>]',
		'<wished> (wünscht|wünschen wir) [ihnen|dir]',
		'(haben sie|hab) [noch] <wished>',
		'(kommen sie|komm) gut (an|her|nach hause|zu uns)|(bleiben sie|bleib) gesund',
		'(genießen sie|genieß|genieße) <plain>+',
		'<warm>* grüße an (<plain>+|[<their>] <organisation>)',
	],
	anticipation: [
		'<wish>|(wir freuen uns|ich freue mich) [sehr|schon]* (auf|darauf|sie|dich) (<plain>|sie|begrüßen|dürfen|sehen|kennenzulernen)*',
		'bis (bald|demnächst|dann|dahin) [bei uns]|[herzlich] willkommen [bei uns]|[herzlichen] glückwunsch [<any-words>]',
	],
	wished: [
		'[einen|eine|ein] <nice>+ <pastime> <plain>*',
		'(viel (erfolg|glück)|alles gute|gutes gelingen) [für sie|(beim|fürs) <activity>|<any-words>|(bei|für|mit) <yours>|(beim|im) <noun>]',
		'viel (freude|spaß|spass|vergnügen) <plain>* [<topic>|<activity>|im <noun>]',
	],
};
