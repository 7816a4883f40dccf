import { anyWord } from './pack';

const ENDINGS = ['', 'e', 'en', 'em', 'er', 'es'];

function declined(stems: string): string[] {
	return anyWord(stems.replace(/\S+/g, (stem) => ENDINGS.map((end) => stem + end).join(' ')));
}

/** As in English, none of these words may help to build a claim or a promise. */
export const GERMAN_COURTESY_WORDS: Record<string, string[]> = {
	their: [...anyWord('der die das dem den des'), ...declined('ihr dein eur euer')],
	link: [
		'<their>',
		...declined('ein dies unser all weiter ander sonstig'),
		...anyWord(`ihnen dir dich euch sich uns mir mich es an am auf bei beim für in im ins mit von vom
			zu zum zur über nach so sehr ganz noch schon auch etwas bald wieder einmal mal vorab vorher
			dabei damit dazu dafür hierzu hier da jetzt weiterhin erst mehr sonst viel wenig bisschen`),
	],
	nice: declined(`schön gut angenehm erholsam wunderbar wunderschön toll froh fröhlich entspannt
		sicher gelungen baldig schnell rasch freundlich nett lieb herzlich ausführlich offen ehrlich
		erfolgreich sonnig ruhig besinnlich unvergesslich spannend aktiv sportlich gesund stressfrei
		reibungslos hilfreich kurz groß lang best bevorstehend anstehend restlich entgegengebracht
		häufig verständlich berechtigt wichtig passend herrlich lecker genussvoll gemütlich fleißig
		trocken unfallfrei wundervoll großartig kreativ erst nächst kommend klar genau`),
	warm: declined('viel lieb best schön sonnig herzlich freundlich sportlich musikalisch'),
	talk: anyWord(`nachricht nachrichten anfrage frage fragen nachfrage nachfragen rückfrage rückfragen
		e mail email schreiben zeilen worte interesse geduld verständnis vertrauen rückmeldung feedback
		mitteilung meldung hinweis kontakt kontaktaufnahme treue antwort antworten anregung anliegen auskunft auskünfte
		information informationen infos angaben details hilfe unterstützung orientierung überblick
		klarheit unklarheiten bedarf zeit mühe lob voraus stelle fall punkt thema haus
		schilderung beschreibung erklärung übersicht zeitplan kalender pläne plan offenheit einschätzung
		empfehlung anfragen vergleich kalkulation
		zuschrift erinnerung`),
	pastime:
		anyWord(`tag tage abend morgen woche wochenende zeit reise anreise abreise heimreise fahrt
		anfahrt heimfahrt flug aufenthalt urlaub ferien erholung besserung genesung feier fest feiertage
		start wochenstart planung reiseplanung urlaubsplanung vorbereitung vorbereitungen training kurs
		unterricht umzug projekt vorhaben prüfung entscheidung auswahl wahl suche ausflug tour besuch
		sommer winter herbst frühling appetit hochzeit geburtstag jubiläum restwoche feierabend familie
		kind kinder sohn tochter nachwuchs team gruppe veranstaltung jahr weihnachten ostern festtage adventszeit weihnachtszeit
		rutsch gelingen saison
		organisation wetter sonne sonnenschein wasser see meer berge bergen natur garten zuhause wohnung
		haus schaffen lernen üben stunde fahrstunde einstieg neustart anfang schulstart semester studium
		ausbildung renovierung umbau bau einzug einrichtung auszeit wanderung radtour konzert auftritt
		wettkampf lauf spiel turnier party taufe geburt genuss nachmittag mutter vater eltern frau
		mann enkel verein klasse kollegen kolleginnen gästen kindern
		freunden tagen wochen runde`),
	trouble:
		anyWord(`umstände unannehmlichkeiten verzögerung wartezeit verwirrung missverständnis ärger
		probleme problem schwierigkeiten schmerzen beschwerden enttäuschung unmut sorge sorgen`),
	'you-do': anyWord(`haben hast habt melden meldest gemeldet fragen fragst gefragt
		nachfragen nachfragst nachgefragt nachhaken denken denkst gedacht schreiben schreibst geschrieben
		wenden wendest gewandt interessieren interessierst interessiert genommen rechtzeitig frühzeitig
		erkundigen erkundigst informieren besuchen kommen kennenlernen planen planst möchten möchtest
		wollen willst gefunden ausprobieren vorbeikommen bescheid geben sagen
		früh anfangen einsteigen mitmachen starten lernen trainieren vorausplanen darauf aufmerksam
		machen machst gemacht hinweisen hingewiesen überlegen vorbeischauen umziehen wegziehen erkundigt
		informiert gibst sagst
		betracht ziehen ziehst erwägen anfragen anfragst`),
	does: anyWord(`ist sind hat haben hilft helfen weiterhilft weiterhelfen geholfen weitergeholfen konnten
		konnte können kannst beantwortet beantworten klärt geklärt klar erleichtert geht passt klappt
		gefällt läuft verläuft sehen hören begrüßen dürfen finden findest besser dienen verständlich
		beruhigt macht klarer leichter einfacher passendes nützlich nützt reicht bringt spielt hält
		findet
		schafft ihm`),
	wonder: anyWord(`sie du haben hast habt unklar ist sind sein bleibt bleiben geblieben gibt geben
		brauchen brauchst benötigen benötigst wissen möchten möchtest wollen willst wünschen auftauchen
		aufkommen bestehen ergeben sollte sollten einfällt oder`),
};
