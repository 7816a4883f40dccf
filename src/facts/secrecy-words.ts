/** The words of which an owner makes a mark such as "do not tell customers". Each is a pattern. */
export const SECRECY_WORDS = {
	denial: `not no never don't dont doesn't mustn't shouldn't needn't
		nicht nie niemals kein\\p{L}* pas jamais nunca jamás non mai niet nooit geen não`,
	telling: `tell mention(?:ed)? share reveal(?:ed)? disclosed? quoted advertise publish publication forward
		(?:weiter)?sagen (?:weiter)?erzählen weitergeben weiterleiten rausgeben herausgeben verraten erwähnen mitteilen
		kommunizieren veröffentlichen
		dire diffuser communiquer partager publier mentionner divulguer révéler
		dec[ií](?:r|rlo|rles?|rselo) digas? contar(?:lo)? compartir publicar divulgar mencionar(?:lo)? revelar comunicar
		dirlo divulgare condividere pubblicare comunicare menzionare rivelare diffondere
		(?:door)?vertellen zeggen delen doorgeven doorsturen vermelden publiceren communiceren
		dizer conte(?:m)? partilhar compartilhar repassar`,
	/** These need the customers beside them: "no show" and "not shared" are facts. */
	learning: `told telling say said shared sharing shown? quote advertised published discuss(?:ed)? give send repeat put pass include
		know find learn hear see visible
		nennen zeigen wissen erfahren sichtbar schreiben geben dites savoir montrer donner mettre écrire
		informar comentar saber mostrar dar(?:lo)? poner(?:lo)? sapere saperlo mostrare dare scrivere
		noemen weten tonen geven zetten passar`,
	customers: `customers clients guests patients parents tenants buyers visitors public (?<=the\\s)customer
		(?<=the\\s)client kunden kundschaft gästen? patienten eltern öffentlichkeit clientèle
		clientes (?<=a[lo]\\s)cliente público huéspedes pacientes clienti pubblico ospiti pazienti klanten
		gasten publiek hóspedes clientela`,
	/** Where a note must not go: "not for the website", "tell nobody". */
	outside: `(?:e-?)?mails? repl(?:y|ies) website anyone people outsiders
		antworten webseite außen niemandem réponses personne correos respuestas web nadie
		risposte sito nessuno antwoorden niemand respostas ninguém`,
	that: 'that dass que che dat',
	toward: 'for to an für pour aux? para al? per ai agli aan voor aos?',
	staff: `staff team employees?'? colleagues management mgmt managers? admins? owner office
		mitarbeiter(?:innen)? kollegen büro chefi?n? uns personnel équipe employés nous
		equipo empleados personale dipendenti titolare personeel medewerkers ons
		equip[ae] funcionários gerência`,
	/** Whatever the owner addresses to one of these is no word to a customer: "for me", "my notes". */
	self: `me myself self my own mich meine? eigenen? moi(?:-même)? mes mí (?<=para\\s)mi mis mí[oa] mi[oae] miei
		mij mezelf mijzelf mijn eigen mim meu minhas?`,
	/** With the staff, one of these makes a label: "office use", "note to self". */
	reserving: `only just use eyes fyi notes? stuff memo reminders? reference
		nur info notiz(?:en)? vermerk merkzettel gebrauch réservée?s? uniquement usage rappel pense-bête s[oó]lo uso
		notas? recordatorio riservat[oa] appunti promemoria alleen enkel notities? (?:opmerking|aantekening)(?:en)? gebruik apenas só somente lembrete`,
	/** One of these makes a label by itself. */
	secret: `priv(?:ate)? hush(?:-hush)? secret hidden unpublished sh{2,} ps{2,}t intern(?:al|e[mnrs]?|[oat])?
		confiden[ctz]i[ae]l[el]* vertraulich vertrouwelijk privat geheim privée? perso privad[oa] secreto privato segreto riservato sigilos[oa]`,
	filler: `please pls do does must should is are be with the our any this it these out in on about
		a need and or top strictly ever of but obviously things yet nb ps obs ojo
		bitte den dem die das der unseren? fürs dürfen darf sollen auf fall streng ist selbst zur nach
		ne à le la les doivent doit surtout strictement dans en los las el lo se con deben por favor esto
		da il i gli devono strettamente nelle sul de het met tegen mogen dit hoeven te op o os com devem podem isto é nos precisam? de`,
};

/** In a short heading or the name of a column, these say that what follows is the owner's own. */
export const FOR_OURSELVES = [
	'(?:just|only|nur|juste|s[oó]lo|alleen|apenas|só) (?:for|für|pour|para|per|voor) (?:me|us|mich|uns|moi|nous|m[ií]|nosotr[oa]s|noi|mij|ons|mim|nós)',
	'^(?:für uns|pour nous|para nosotr[oa]s|per noi|voor ons|para nós|perso)$',
];

/** Sayings that are a mark wherever they stand. */
export const SECRECY_IDIOMS = [
	'(?:stays?|keep (?:this|it|that)) between us',
	'bleibt (?:\\p{L}+ )?unter uns',
	'reste entre nous|garder pour (?:soi|nous|moi|toi)',
	'qued[ae] entre nosotr[oa]s|no sal(?:ga|e) de aquí',
	'rest(?:a|i|are) [tf]ra (?:di )?noi|non si sappia',
	'blijft (?:onder ons|binnenskamers)',
	'fi(?:ca|que) entre nós|não sai daqui',
];

/** Sayings that are a mark where they stand as a clause of their own. */
export const SECRECY_SAYINGS = [
	'(?:just |strictly )?between (?:us|ourselves|you and me)',
	'off the record',
	'not public(?: yet)?',
	'do not send',
	'geheim ?h(?:alten|ouden)',
	"(?:do not|don['’]?t|never) (?:quote|offer|give out)(?: (?:this|that|these|it))?",
	'keep (?:this |it |that )?(?:secret|private|to yoursel(?:f|ves))',
	'keep (?:this|it|that) quiet',
	'for (?:my|your|our|staff) eyes only',
	'unter uns(?: gesagt)?',
	'entre nous',
	'entre nosotros',
	'(?:detto )?[tf]ra (?:di )?noi',
	'onder ons(?: gezegd)?',
	'(?:cá )?entre nós',
];
