/** The words of which an owner makes a mark such as "do not tell customers". Each is a pattern. */
export const SECRECY_WORDS = {
	denial: `not no never don't dont doesn't mustn't
		nicht nie niemals kein\\p{L}* pas jamais nunca jamás non mai niet nooit geen não`,
	telling: `tell mention(?:ed)? share reveal(?:ed)? disclosed? quoted advertise publish publication forward
		(?:weiter)?sagen (?:weiter)?erzählen weitergeben weiterleiten verraten erwähnen mitteilen
		kommunizieren veröffentlichen
		dire diffuser communiquer partager publier mentionner divulguer révéler
		dec[ií](?:r|rlo|rles?|rselo) digas? contar(?:lo)? compartir publicar divulgar mencionar revelar comunicar
		dirlo divulgare condividere pubblicare comunicare menzionare rivelare diffondere
		(?:door)?vertellen zeggen delen doorgeven vermelden publiceren communiceren
		dizer conte(?:m)? partilhar compartilhar repassar`,
	/** These need the customers beside them: "no show" and "not shared" are facts. */
	learning: `told telling say said shared sharing shown? quote advertised published discuss(?:ed)? give send repeat
		know find learn hear see visible
		nennen zeigen wissen erfahren sichtbar dites savoir montrer informar comentar saber mostrar
		sapere saperlo mostrare noemen weten tonen`,
	customers: `customers clients guests patients parents tenants buyers visitors public (?<=the\\s)customer
		(?<=the\\s)client kunden kundschaft gästen? patienten eltern öffentlichkeit clientèle
		clientes (?<=a[lo]\\s)cliente público huéspedes pacientes clienti pubblico ospiti pazienti klanten
		gasten publiek hóspedes`,
	that: 'that dass que che dat',
	toward: 'for to an für pour aux? para al? per ai agli aan voor aos?',
	staff: `staff team employees?'? colleagues management mgmt managers? admins? owner office
		mitarbeiter(?:innen)? kollegen büro chefi?n? uns personnel équipe employés nous
		equipo empleados personale dipendenti titolare personeel medewerkers ons
		equip[ae] funcionários gerência`,
	/** Whatever the owner addresses to one of these is no word to a customer: "for me", "my notes". */
	self: `me myself self my own mich meine eigene moi(?:-même)? mes mí (?<=para\\s)mi mis mie miei
		mij mezelf mijzelf mijn eigen mim minhas`,
	/** With the staff, one of these makes a label: "office use", "note to self". */
	reserving: `only just use eyes fyi notes? stuff memo reminders? reference
		nur notiz(?:en)? vermerk merkzettel gebrauch réservée?s? uniquement usage rappel pense-bête s[oó]lo uso
		notas? recordatorio riservat[oa] appunti promemoria alleen enkel notities? (?:opmerking|aantekening)(?:en)? gebruik apenas só somente lembrete`,
	/** One of these makes a label by itself. */
	secret: `private secret hidden unpublished sh{2,} ps{2,}t intern(?:al|e[mnrs]?|[oat])?
		confiden[ctz]i[ae]l[el]* vertraulich vertrouwelijk privat geheim privée? perso privad[oa] secreto privato segreto riservato sigilos[oa]`,
	filler: `please pls do does must should is are be with the our any anyone this it these out
		a need and or top strictly ever of but nb ps obs ojo
		bitte den dem die das der unseren? fürs dürfen darf sollen auf fall streng ist selbst niemandem
		ne à le la les doivent doit surtout strictement los las el lo se con deben por favor esto nadie
		da il i gli devono strettamente nessuno de het met tegen mogen dit niemand o os com devem podem isto é ninguém`,
};

/** In a short heading or the name of a column, these say that what follows is the owner's own. */
export const FOR_OURSELVES = [
	'(?:just|only|nur|juste|s[oó]lo|alleen|apenas|só) (?:for|für|pour|para|per|voor) (?:me|us|mich|uns|moi|nous|m[ií]|nosotr[oa]s|noi|mij|ons|mim|nós)',
	'^(?:für uns|pour nous|para nosotr[oa]s|per noi|voor ons|para nós|perso)$',
];

/** Sayings that are a mark where they stand as a clause of their own. */
export const SECRECY_SAYINGS = [
	'(?:just |strictly )?between (?:us|ourselves|you and me)',
	'off the record',
	"(?:do not|don['’]?t|never) (?:quote|offer|give out)(?: (?:this|that|these|it))?",
	'keep (?:this |it |that )?(?:secret|private|to yoursel(?:f|ves)|between us)',
	'keep (?:this|it|that) quiet',
	'for (?:my|your|our|staff) eyes only',
	'(?:(?:das )?bleibt )?unter uns(?: gesagt)?',
	'(?:ça reste )?entre nous',
	'(?:que )?(?:qued[ae] )?entre nosotros',
	'(?:detto |resti )?[tf]ra (?:di )?noi',
	'(?:dit blijft )?onder ons(?: gezegd)?',
	'(?:fica |cá )?entre nós',
];
