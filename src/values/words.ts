/**
 * The words that spell values, beside the names of months, weekdays and units that Intl knows.
 * Spaces separate entries, a slash separates spellings, and an underscore stands for a space.
 */
export interface ValueWords {
	/** 0 to 19. */
	ones: string;
	/** 20 to 90. */
	tens: string;
	/** 100 to 900, as far as they are words of their own. */
	hundreds: string;
	/** A thousand, a million and a billion. */
	scales: string;
	/** Other words for one number, by their value. */
	numbers: Record<number, string>;
	/** What may stand between the parts of a number. */
	joints: string;
	/** A number is written as one word. These parts, for 1 and for 20 to 90, never stand alone. */
	compound?: { one: string; tens?: string };
	/** 1st to 10th. */
	ordinals: string;
	/** They mean 1 only before a unit. */
	articles: string;
	/** Short names from Monday on, beside those of Intl. */
	shortWeekdays: string;
	/** Words before an hour. */
	beforeHour: string;
	units: Record<string, string>;
	/** Phrases that are a value by themselves, by its key. */
	phrases: Record<string, string>;
	/** The same, for phrases that may also be meant loosely. */
	loosePhrases: Record<string, string>;
	/** Phrases with a value's word in them that state none. */
	idioms: string;
}

export const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'] as const;

export type LanguageCode = (typeof LANGUAGES)[number];

/** Words of a value in one language that are ordinary words in another. */
export const FALSE_FRIENDS = `once due sei dos cent ten seize sept neuf nove otto mai mars am an ans mes
	mil dez doze tres tag pond demi mille mila ora elf onze`;

const DOLLARS = 'USD CAD AUD NZD SGD HKD';

export const RANGE_WORDS = '- to till until through bis à au a al hasta tot t_/_m até ao às';
export const LIST_WORDS = ', / + & and or und oder et ou y o e en of';

/** They may stand between a number and its unit, as in "5 extra days". */
export const BEFORE_UNIT = `- extra more additional further full whole calendar consecutive weitere/weiteren
	zusätzliche/zusätzlichen volle/vollen/ganze/ganzen hele`;

export const ORDINAL_ENDINGS = 'st nd rd th er re e ème eme º ª o ste de';

/** They make a rate of an amount, as in "£16 a month". */
export const BEFORE_PERIOD = '/ per a an each every pro je im am par la al por ao';

export const BEFORE_MONTH = '. of de di';

/** The ending of a word such as "dreitägig", and its unit. */
export const UNIT_ENDINGS: Record<string, string> = {
	minütig: 'minute',
	stündig: 'hour',
	tägig: 'day',
	wöchig: 'week',
	monatig: 'month',
	jährig: 'year',
	daags: 'day',
	mal: '',
};

/** Symbols that every language shares. */
export const SYMBOLS: Record<string, string> = {
	'%': '%/٪',
	tenth: '割/折',
	second: 'sec/secs/sek',
	minute: 'min/mins/分/분',
	hour: 'h/hr/hrs/時間/小時/小时/시간',
	clock: 'h/時/时/点/點/시/बजे',
	date: '日/号/號/일',
	kilogram: 'kg/kilo/kilos',
	gram: 'g/gr',
	kilometer: 'km',
	meter: 'm',
	centimeter: 'cm',
	millimeter: 'mm',
	liter: 'l',
	milliliter: 'ml',
	celsius: '°_c/°/℃',
	fahrenheit: '°_f',
	megabyte: 'mb',
	gigabyte: 'gb',
	terabyte: 'tb',
	EUR: 'eur/euro/euros/euro_s',
	GBP: 'gbp',
	USD: 'usd/us_$',
	CHF: 'chf',
	PLN: 'pln/zł',
	CZK: 'czk/kč',
	TRY: 'tl/₺/lira',
	RUB: '₽',
	UAH: '₴',
	THB: '฿',
	[`${DOLLARS} TWD MXN ARS CLP COP`]: '$',
	'MXN ARS CLP COP PHP': 'pesos',
	'JPY CNY': '¥',
	INR: 'rs/rs_.',
	JPY: 'yen/円',
	KRW: '원',
	'CNY TWD HKD': '元/块',
	'SEK NOK DKK ISK': 'kr/kr_.',
	cent: 'ct/¢',
	penny: 'pence',
};

/** Intl names these in each language. Those that a slash joins are called by the same noun. */
export const CURRENCIES = `EUR USD/CAD/AUD/NZD/SGD/HKD GBP/EGP CHF/XOF INR/PKR MXN ARS CLP COP PHP
	SEK/NOK/DKK/ISK/CZK RUB/BYN AED/MAD SAR/QAR JPY CNY TWD KRW IDR THB VND BRL PLN HUF RON UAH TRY ILS ZAR`;

/** The digits of Chinese and Japanese, and the signs that multiply a number there and in Korean. */
export const HAN_DIGITS = '〇 一 二/两/兩 三 四 五 六 七 八 九';
export const SCALE_SIGNS: Record<number, string> = {
	10: '十',
	100: '百/백',
	1e3: '千/천',
	1e4: '万/萬/만',
	1e8: '億/亿/억',
};

export const VALUE_WORDS: Record<LanguageCode, ValueWords> = {
	en: {
		ones: `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
			fifteen sixteen seventeen eighteen nineteen`,
		tens: 'twenty thirty forty fifty sixty seventy eighty ninety',
		hundreds: 'hundred',
		scales: 'thousand million billion',
		numbers: { 2: 'twice', 12: 'dozen' },
		joints: 'and',
		ordinals: 'first second third fourth fifth sixth seventh eighth ninth tenth',
		articles: 'a an one',
		shortWeekdays: 'mon tue/tues wed thu/thur/thurs fri sat sun',
		beforeHour: 'at',
		units: {
			'%': 'per_cent',
			GBP: 'pound/pounds/quid',
			cent: 'cent/cents',
			CHF: 'francs/swiss_francs',
			workday: 'working_day/working_days/business_day/business_days/workday/workdays/weekdays',
			night: 'night/nights',
			week: 'wk/wks',
			month: 'mth/mths',
			year: 'yr/yrs',
			meter: 'metre/metres',
			kilometer: 'kilometre/kilometres',
			centimeter: 'centimetre/centimetres',
			liter: 'litre/litres',
			celsius: 'degrees',
			clock: 'o_clock',
			am: 'am/a_._m/in_the_morning',
			pm: 'pm/p_._m/in_the_afternoon/in_the_evening/at_night',
		},
		phrases: {
			'12:00': 'noon/midday/12_noon',
			'00:00': 'midnight',
			'2 week': 'fortnight',
			'30 minute': 'half_an_hour/half_hour/half_-_hour',
		},
		loosePhrases: {
			'50 %': 'half',
			'1 day': 'day_before/day_after/next_day/night_before',
			'1 workday': 'next_working_day/next_business_day',
		},
		idioms:
			'thanks_a_million/a_second/one_second/two_-_factor/third_party/third_-_party/third_parties',
	},
	de: {
		ones: `null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn
			fünfzehn sechzehn siebzehn achtzehn neunzehn`,
		tens: 'zwanzig dreißig/dreissig vierzig fünfzig sechzig siebzig achtzig neunzig',
		hundreds: 'hundert',
		scales: 'tausend million/millionen milliarde/milliarden',
		numbers: { 1.5: 'anderthalb/eineinhalb', 2.5: 'zweieinhalb', 12: 'dutzend' },
		joints: 'und',
		compound: { one: 'ein' },
		ordinals: `erste/ersten/erster zweite/zweiten/zweiter dritte/dritten/dritter
			vierte/vierten/vierter fünfte/fünften/fünfter sechste/sechsten siebte/siebten achte neunte/neunten
			zehnte/zehnten`,
		articles: 'ein eine einen einem einer eines',
		shortWeekdays: 'mo di mi do fr sa so',
		beforeHour: 'um',
		units: {
			GBP: 'pfund/britische_pfund',
			[DOLLARS]: 'us_-_dollar',
			CHF: 'franken',
			cent: 'cent',
			workday: 'werktag/werktage/werktagen/werktages/arbeitstag/arbeitstage/arbeitstagen',
			night: 'nacht/nächte/nächten/übernachtung/übernachtungen',
			hour: 'std',
			day: 'tagen/tages/kalendertage/kalendertagen',
			month: 'monaten/monats',
			year: 'jahren/jahres/j',
			meter: 'metern',
			kilometer: 'kilometern',
			celsius: 'grad',
			clock: 'uhr',
			am: 'morgens/vormittags/früh',
			pm: 'nachmittags/abends',
		},
		phrases: {
			'00:00': 'mitternacht',
			'30 minute': 'halbe_stunde/halben_stunde',
			'6 month': 'halbes_jahr/halben_jahr',
		},
		loosePhrases: {
			'50 %': 'hälfte/halb/halbe/halben/halber/halbes',
			'12:00': 'mittag/mittags',
			'1 day': 'vortag/vorabend/nächsten_tag',
		},
		idioms: 'tausend_dank/zwei_-_faktor',
	},
	fr: {
		ones: `zéro un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze
			quinze seize`,
		tens: 'vingt/vingts trente quarante cinquante soixante septante huitante nonante',
		hundreds: 'cent/cents',
		scales: 'mille million/millions milliard/milliards',
		numbers: { 12: 'douzaine', 80: 'quatre_-_vingt/quatre_-_vingts' },
		joints: 'et',
		ordinals:
			'premier/première deuxième troisième quatrième cinquième sixième septième huitième neuvième dixième',
		articles: 'un une',
		shortWeekdays: 'lun mar mer jeu ven sam dim',
		beforeHour: '',
		units: {
			'%': 'pour_cent',
			GBP: 'livre/livres/livres_sterling',
			cent: 'centime/centimes',
			workday: 'jour_ouvré/jours_ouvrés/jour_ouvrable/jours_ouvrables',
			night: 'nuit/nuits/nuitée/nuitées',
			year: 'année/années',
			mile: 'miles',
			gigabyte: 'go',
			celsius: 'degrés',
			clock: 'heure/heures',
			am: 'du_matin',
			pm: 'du_soir/de_l_après_-_midi',
		},
		phrases: {
			'12:00': 'midi',
			'00:00': 'minuit',
			'30 minute': 'demi_-_heure',
		},
		loosePhrases: { '50 %': 'moitié/demi/demie', '1 day': 'veille/lendemain' },
		idioms: 'après_-_midi/mille_mercis/mille_fois/deux_facteurs',
	},
	es: {
		ones: `cero uno/un/una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce
			quince dieciséis diecisiete dieciocho diecinueve`,
		tens: 'veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa',
		hundreds: `cien/ciento doscientos/doscientas trescientos/trescientas cuatrocientos/cuatrocientas
			quinientos/quinientas seiscientos/seiscientas setecientos/setecientas
			ochocientos/ochocientas novecientos/novecientas`,
		scales: 'mil millón/millones',
		numbers: {
			12: 'docena',
			21: 'veintiuno/veintiún/veintiuna',
			22: 'veintidós',
			23: 'veintitrés',
			24: 'veinticuatro',
			25: 'veinticinco',
			26: 'veintiséis',
			27: 'veintisiete',
			28: 'veintiocho',
			29: 'veintinueve',
		},
		joints: 'y',
		ordinals:
			'primer/primero segundo tercer/tercero cuarto quinto sexto séptimo octavo noveno décimo',
		articles: 'un una uno',
		shortWeekdays: 'lun mar mié jue vie sáb dom',
		beforeHour: 'las',
		units: {
			GBP: 'libra/libras/libras_esterlinas',
			[DOLLARS]: 'dólar/dólares',
			cent: 'céntimo/céntimos/centavo/centavos',
			workday: 'día_hábil/días_hábiles/día_laborable/días_laborables/días_laborales',
			night: 'noche/noches',
			celsius: 'grados',
			clock: 'horas',
			am: 'de_la_mañana',
			pm: 'de_la_tarde/de_la_noche',
		},
		phrases: {
			'12:00': 'mediodía',
			'00:00': 'medianoche',
			'30 minute': 'media_hora',
		},
		loosePhrases: {
			'50 %': 'mitad/y_media/y_medio',
			'1 day': 'día_anterior/día_siguiente/víspera',
		},
		idioms: 'mil_gracias/un_segundo/dos_factores',
	},
	it: {
		ones: `zero uno/un/una due tre/tré quattro cinque sei sette otto nove dieci undici dodici tredici
			quattordici quindici sedici diciassette diciotto diciannove`,
		tens: 'venti trenta quaranta cinquanta sessanta settanta ottanta novanta',
		hundreds: 'cento',
		scales: 'mille/mila milione/milioni miliardo/miliardi',
		numbers: { 12: 'dozzina' },
		joints: '',
		compound: { one: 'un', tens: 'vent trent quarant cinquant sessant settant ottant novant' },
		ordinals:
			'primo/prima secondo/seconda terzo/terza quarto quinto sesto settimo ottavo nono decimo',
		articles: 'un uno una',
		shortWeekdays: 'lun mar mer gio ven sab dom',
		beforeHour: 'alle dalle ore le',
		units: {
			'%': 'per_cento',
			GBP: 'sterlina/sterline',
			[DOLLARS]: 'dollaro/dollari',
			cent: 'centesimo/centesimi',
			day: 'gg',
			workday: 'giorno_lavorativo/giorni_lavorativi',
			night: 'notte/notti',
			celsius: 'gradi',
			am: 'del_mattino/di_mattina',
			pm: 'del_pomeriggio/di_sera',
		},
		phrases: {
			'12:00': 'mezzogiorno',
			'00:00': 'mezzanotte',
			'30 minute': 'mezz_ora',
		},
		loosePhrases: {
			'50 %': 'metà/e_mezza/e_mezzo',
			'1 day': 'giorno_prima/giorno_dopo/giorno_successivo',
		},
		idioms: 'grazie_mille/mille_grazie/un_secondo/due_fattori',
	},
	nl: {
		ones: `nul één twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien
			zestien zeventien achttien negentien`,
		tens: 'twintig dertig veertig vijftig zestig zeventig tachtig negentig',
		hundreds: 'honderd',
		scales: 'duizend miljoen miljard',
		numbers: { 1.5: 'anderhalf/anderhalve', 12: 'dozijn' },
		joints: 'en ën',
		compound: { one: 'een' },
		ordinals: 'eerste tweede derde vierde vijfde zesde zevende achtste negende tiende',
		articles: 'een',
		shortWeekdays: 'ma di wo do vr za zo',
		beforeHour: 'om',
		units: {
			GBP: 'pond',
			cent: 'cent',
			workday: 'werkdag/werkdagen',
			night: 'nacht/nachten',
			hour: 'uren',
			year: 'jaren',
			celsius: 'graden',
			clock: 'uur/u',
			am: 's_ochtends/s_morgens',
			pm: 's_middags/s_avonds',
		},
		phrases: {
			'00:00': 'middernacht',
			'30 minute': 'half_uur/halfuur',
		},
		loosePhrases: { '50 %': 'helft/half/halve', '1 day': 'dag_ervoor/volgende_dag' },
		idioms: 'duizendmaal_dank',
	},
	pt: {
		ones: `zero um/uma dois/duas três quatro cinco seis sete oito nove dez onze doze treze
			catorze/quatorze quinze dezasseis/dezesseis dezassete/dezessete dezoito dezanove/dezenove`,
		tens: 'vinte trinta quarenta cinquenta sessenta setenta oitenta noventa',
		hundreds: `cem/cento duzentos/duzentas trezentos/trezentas quatrocentos/quatrocentas
			quinhentos/quinhentas seiscentos/seiscentas setecentos/setecentas oitocentos/oitocentas
			novecentos/novecentas`,
		scales: 'mil milhão/milhões',
		numbers: { 12: 'dúzia' },
		joints: 'e',
		ordinals:
			'primeiro/primeira segundo terceiro/terceira quarto quinto sexto sétimo oitavo nono décimo',
		articles: 'um uma',
		shortWeekdays: `seg/segunda/segundas ter/terça/terças qua/quarta/quartas qui/quinta/quintas
			sex/sexta/sextas sáb dom`,
		beforeHour: 'às das',
		units: {
			GBP: 'libra/libras',
			[DOLLARS]: 'dólar/dólares',
			BRL: 'r_$/reais',
			cent: 'cêntimo/cêntimos/centavo/centavos',
			workday: 'dia_útil/dias_úteis',
			night: 'noite/noites',
			celsius: 'graus',
			clock: 'horas',
			am: 'da_manhã',
			pm: 'da_tarde/da_noite',
		},
		phrases: {
			'12:00': 'meio_-_dia',
			'00:00': 'meia_-_noite',
			'30 minute': 'meia_hora',
		},
		loosePhrases: { '50 %': 'metade/e_meia/e_meio', '1 day': 'véspera/dia_anterior/dia_seguinte' },
		idioms: 'um_segundo/dois_fatores',
	},
};
