/** What mail clients write around an earlier message, in lower case. */
import { phrases } from '../phrases';

/** The verb of "On Monday, Ana wrote:". */
export const WROTE = phrases(`
	wrote, writes, sent, said, schrieb, schreibt, geschrieben, a écrit, écrivait, escribió, escribio
	ha scritto, scrisse, schreef, geschreven, escreveu, va escriure, ha escrit, escribiu, a scris
	napisał, napisała, napisana przez, pisze, napsal, napsala, napísal, napísala, napisao, napisala, napisal, írta
	skrev, skreiv, skrifaði, kirjoitti, kirjutas, rašė, rakstīja, yazdı, έγραψε, menulis, đã viết
	написал, написала, пишет, писал, писала, написав, пише, написа, је написао, כתב, מאת, كتب, نوشت
	ने लिखा, เขียนว่า, ysgrifennodd, scríobh, shkroi, idatzi du, zapisal, напиша
`);

/** The same verb in scripts that put no space around a word. */
export const WROTE_UNSPACED = phrases('写道, 寫道, 작성, 書きました, のメッセージ, のメール');

/** People use these verbs far more often than mail clients do. */
export const EVERYDAY_VERBS = phrases('sent, said');

/** "You wrote:" is the writer's own sentence. */
export const PRONOUNS = phrases(
	'i, you, we, he, she, it, they, du, sie, er, ihr, on, il, elle, usted, u',
);

/** Words of a sentence that no client puts in that line. Letter case counts: "My Shop" is a name. */
export const NARRATING_WORDS = phrases(`
	I, we, you, your, my, our, me, the, this, these, ich, wir, mir, Ihnen, Sie, Ihr, Ihre, folgendes
	Folgendes, j'ai, j’ai, nous, vous, votre, ceci, ik, wij, jullie, uw, yo, usted, esto, questo, vostro
`);

/** The first word of that line. */
export const OPENERS = phrases(`
	on, am, le, el, il, op, em, no dia, às, a, w dniu, dnia, wiadomość napisana, dne, dňa, den, på, pe, în, vào, pada
	στις, 在, 于, בתאריך, في, sent from, in a message dated
`);

/** The title of "----- Original Message -----". */
export const ORIGINAL_MESSAGE = phrases(`
	original message, reply message, original email, original mail, original, previous message
	ursprüngliche nachricht, originalnachricht, original-nachricht, original nachricht, antwort nachricht
	message d'origine, message d’origine, message original, mail original, e-mail d'origine, message initial
	mensaje original, messaggio originale, mensagem original, missatge original, mesaj original
	oorspronkelijk bericht, origineel bericht, originele bericht
	oryginalna wiadomość, wiadomość oryginalna, původní zpráva, původní e-mail, pôvodná správa
	oprindelig meddelelse, oprindelig besked, opprinnelig melding, original melding, originalmeddelande
	ursprungligt meddelande, alkuperäinen viesti, eredeti üzenet, orijinal mesaj, özgün ileti
	исходное сообщение, оригинальное сообщение, вихідне повідомлення, αρχικό μήνυμα
	原始邮件, 原始郵件, 邮件原件, 回复的原邮件, 元のメッセージ, 원본 메시지, 원본 메일, הודעה מקורית, الرسالة الأصلية
`);

export const FORWARDED_MESSAGE = phrases(`
	forwarded message, begin forwarded message, forwarded email, forwarded by
	weitergeleitete nachricht, anfang der weitergeleiteten nachricht
	message transféré, début du message transféré, début du message réexpédié, message réexpédié
	mensaje reenviado, inicio del mensaje reenviado, messaggio inoltrato, inizio messaggio inoltrato
	doorgestuurd bericht, begin doorgestuurd bericht, mensagem encaminhada, mensagem reencaminhada
	início da mensagem encaminhada, início da mensagem reencaminhada
	wiadomość przekazana, wiadomość przekazana dalej, przekazana wiadomość, treść przekazanej wiadomości
	początek przekazywanej wiadomości, přeposlaná zpráva, továbbított üzenet, iletilen ileti
	vidarebefordrat meddelande, vidarebefordrat mejl, videresendt meddelelse, videresendt melding
	videresendt besked, start på videresendt besked, välitetty viesti, edelleenlähetetty viesti
	пересылаемое сообщение, пересланное сообщение, перенаправленное сообщение
	начало переадресованного сообщения, переслане повідомлення, 转发的邮件, 转发邮件, 転送メッセージ, 전달된 메시지
`);

/** The labels above a message that is quoted in Outlook's way. */
export const FIELD_LABELS = {
	from: phrases(`
		from, von, de, da, van, od, fra, från, frá, lähettäjä, feladó, kimden, de la, expéditeur, nadawca
		от, от кого, від, από, dari, từ, 发件人, 寄件者, 寄件人, 差出人, 보낸 사람, 보낸사람, מאת, من
	`),
	date: phrases(`
		sent, date, gesendet, datum, envoyé, envoyé le, enviado, enviado el, enviada, enviada em, enviado em
		fecha, inviato, data, verzonden, wysłano, wysłane, odesláno, odoslané, sendt, dato, skickat
		lähetetty, päivämäärä, päiväys, elküldve, küldve, dátum, gönderildi, gönderilen, tarih, trimis
		отправлено, дата, надіслано, στάλθηκε, ημερομηνία, dikirim, đã gửi, 发送时间, 日期, 时间, 寄件日期
		送信日時, 日時, 보낸 날짜, 날짜, נשלח, תאריך, تاريخ الإرسال
	`),
	to: phrases(`
		to, an, à, a, pour, para, aan, do, til, till, komu, vastaanottaja, címzett, kime, către, adresat
		кому, προς, kepada, đến, 收件人, 收件者, 宛先, 받는 사람, 받는사람, אל, إلى
		cc, bcc, reply-to, kopie, kopia, kopi, kopio, dw, копия, antwort an, répondre à, 抄送
	`),
	subject: phrases(`
		subject, betreff, objet, sujet, asunto, oggetto, onderwerp, assunto, temat, předmět, predmet
		emne, ämne, efni, aihe, tárgy, konu, subiect, тема, θέμα, subjek, chủ đề, 主题, 主旨, 件名, 제목
		נושא, الموضوع
	`),
};

/** Subject prefixes. */
export const REPLY_PREFIXES = phrases(
	're, aw, sv, antw, odp, res, rif, r, ynt, vá, отв, ответ, απ, 回复, 回覆, 答复',
);
export const FORWARD_PREFIXES = phrases(
	'fwd, fw, wg, tr, rv, enc, i, pd, vb, vl, vs, doorst, ilt, пересл, πρθ, 转发, 轉寄, 転送, 전달',
);

export const GATEWAY_WORDS = phrases(`
	ext, extern, external, externe, externo, externa, esterno, esterna, ekstern, outside, sender, email
	e-mail, mail, message, caution, warning, achtung, attention, spam, suspected, possible, unverified
`);

/** One of these and then one of `ANSWER_PLACES` says that the earlier message holds answers. */
export const ANSWERS = phrases(`
	see, answers, answered, my answer, replies, replied, my reply, responses, responded, my response
	comments, my notes, siehe, antworten, kommentare, anmerkungen, voir, réponses, commentaires
	respuestas, comentarios, respondo, risposte, commenti, rispondo, zie, antwoorden, opmerkingen
	respostas, comentários, odpowiedzi, odpovědi, svar, svaren, vastaukset, ответы, комментарии
`);

export const ANSWER_PLACES = phrases(`
	below, inline, in-line, in line, in red, in blue, in green, in bold, in capitals, in caps, in the text
	unten, im text, in rot, in blau, ci-dessous, dans le texte, en rouge, en bleu, abajo, entre líneas
	en rojo, en azul, sotto, nel testo, in rosso, hieronder, in het rood, abaixo, em vermelho, poniżej
	níže, nedan, nedenfor, alla olevassa, punaisella, ниже, в тексте
`);

/** A footer that a phone adds by itself. */
export const SENT_FROM = phrases(`
	sent from, sent with, get outlook, von meinem, gesendet von, envoyé de, envoyé depuis, enviado desde
	enviado do, inviato da, verstuurd vanaf, wysłane z, skickat från, sendt fra, отправлено с
`);
