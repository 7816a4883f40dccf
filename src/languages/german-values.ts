import type { ValueWords } from './pack';

export const GERMAN_VALUES: ValueWords = {
	decimalMark: ',',
	numbers: `null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn
		fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig/dreissig vierzig fünfzig sechzig
		siebzig achtzig neunzig`,
	hundred: 'hundert',
	thousand: 'tausend',
	million: 'million/millionen',
	ordinals: `erste/ersten/erster/erstes zweite/zweiten/zweiter/zweites
		dritte/dritten/dritter/drittes vierte/vierten/vierter/viertes fünfte/fünften`,
	months: `januar/jan/jänner februar/feb märz april/apr mai juni juli august/aug
		september/sep/sept oktober/okt november/nov dezember/dez`,
	weekdays: `montag/montags/montagen/mo dienstag/dienstags/dienstagen/di mittwoch/mittwochs/mi
		donnerstag/donnerstags/donnerstagen/do freitag/freitags/freitagen/fr
		samstag/samstags/samstagen/sonnabend/sa sonntag/sonntags/sonntagen/so`,
	units: {
		'€': '€ eur euro',
		$: '$ usd dollar',
		'£': '£ gbp',
		CHF: 'chf franken',
		cent: 'cent ct',
		'%': '% prozent',
		clock: 'uhr',
		second: 'sekunde sekunden',
		minute: 'minute minuten min',
		hour: 'stunde stunden std',
		day: 'tag tage tagen tages',
		workday: 'werktag werktage werktagen',
		night: 'nacht nächte nächten',
		week: 'woche wochen',
		month: 'monat monate monaten monats',
		year: 'jahr jahre jahren jahres',
		kg: 'kg kilo kilogramm',
		g: 'g gramm',
		km: 'km kilometer kilometern',
		m: 'm meter metern',
		cm: 'cm zentimeter',
		l: 'l liter litern',
		MB: 'mb megabyte',
		GB: 'gb gigabyte',
		TB: 'tb terabyte',
	},
};
