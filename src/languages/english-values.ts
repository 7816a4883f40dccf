import type { ValueWords } from './pack';

export const ENGLISH_VALUES: ValueWords = {
	decimalMark: '.',
	numbers: `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
		ninety`,
	hundred: 'hundred',
	thousand: 'thousand',
	million: 'million',
	ordinals: 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth',
	months: `january/jan february/feb march/mar april/apr may june/jun july/jul august/aug
		september/sep/sept october/oct november/nov december/dec`,
	weekdays: `monday/mondays/mon tuesday/tuesdays/tue/tues wednesday/wednesdays/wed
		thursday/thursdays/thu/thur/thurs friday/fridays/fri saturday/saturdays/sat
		sunday/sundays/sun`,
	units: {
		$: '$ usd dollar dollars',
		'£': '£ gbp pound pounds',
		'€': '€ eur euro euros',
		cent: 'cent cents ¢',
		penny: 'p pence',
		CHF: 'chf',
		CAD: 'cad',
		AUD: 'aud',
		NZD: 'nzd',
		'¥': '¥ jpy yen',
		'₹': '₹ inr rupees',
		'%': '% percent',
		am: 'am',
		pm: 'pm',
		clock: "o'clock",
		second: 'second seconds sec',
		minute: 'minute minutes min mins',
		hour: 'hour hours hr hrs h',
		day: 'day days',
		workday: 'workdays',
		night: 'night nights',
		week: 'week weeks',
		month: 'month months mo',
		year: 'year years yr yrs',
		kg: 'kg kilo kilos kilogram kilograms',
		g: 'g gram grams',
		lb: 'lb lbs',
		km: 'km kilometre kilometres kilometer kilometers',
		m: 'm metre metres meter meters',
		cm: 'cm centimetre centimetres centimeter centimeters',
		mile: 'mile miles',
		l: 'l litre litres liter liters',
		MB: 'mb megabyte megabytes',
		GB: 'gb gigabyte gigabytes',
		TB: 'tb terabyte terabytes',
	},
};
