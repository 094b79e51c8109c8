"""Which texts are taken for English."""

import json

import pytest

OTHER = {
    "spanish": "La alcaldesa dijo que el puente seguirá cerrado hasta el lunes por las lluvias.",
    "french": "« Le pont restera fermé », a déclaré la maire, qui ne veut pas prendre de risque.",
    "german": "Die Brücke bleibt bis Montag gesperrt, sagte die Bürgermeisterin nach der Sitzung.",
    "portuguese": "A prefeita disse que a ponte não será reaberta antes do fim das chuvas.",
    "italian": "Il sindaco ha detto che il ponte resterà chiuso per tutta la settimana.",
    "dutch": "De brug is tot maandag dicht, zei de burgemeester, want het water is te hoog.",
    "swedish": "Bron är stängd till måndag och det finns inte någon färja, säger hon.",
    "polish": "Burmistrz powiedziała, że most nie zostanie otwarty przed końcem tygodnia w maju.",
    "turkish": "Başkan, köprünün bir hafta daha kapalı olduğunu ve onarım için beklendiğini dedi.",
    "indonesian": "Wali kota mengatakan bahwa jembatan itu akan ditutup sampai hari Senin.",
    "swahili": "Meya alisema kwamba daraja hilo litafungwa kwa wiki moja katika mji huo.",
    "russian": "Мэр заявила, что мост будет закрыт до понедельника.",
    "greek": "Η δήμαρχος είπε ότι η γέφυρα θα μείνει κλειστή.",
    "arabic": "قالت رئيسة البلدية إن الجسر سيبقى مغلقا حتى يوم الاثنين.",
    "hindi": "महापौर ने कहा कि पुल सोमवार तक बंद रहेगा।",
    "chinese": "市长表示，大桥将关闭至星期一。",
    "japanese": "市長は橋を月曜日まで閉鎖すると述べた。",
    "korean": "시장은 다리가 월요일까지 폐쇄된다고 말했다.",
    "capitals": "LA ALCALDESA DIJO QUE EL PUENTE SEGUIRÁ CERRADO HASTA EL LUNES.",
    "unlisted": "Dywedodd maer dref bydd bont ynghau tan ddydd Llun oherwydd llifogydd difrifol, "
    "gan ychwanegu fod peirianwyr wedi archwilio sylfeini ddoe gyda chymorth deifwyr lleol.",
    "quoting_english": "El cantante dijo “this is the end of the road” y se fue del escenario "
    "sin hablar con los periodistas que lo esperaban en la puerta.",
}

ENGLISH = {
    "one_word": "Closed.",
    "short": "Ruiz resigned.",
    "headline": "Ferry Strike Halts Island Mail",
    "capitals": "THE BRIDGE WILL STAY SHUT, THE MAYOR SAID.",
    "numbers": "12 14 2019 3.5 77",
    "names": "Ana de la Cruz, Jan van der Meer, Luiz da Silva, Ursula von Arx, Omar al Habib",
    "names_in_lines": "\n".join(["Le Van Minh", "Maria dos Santos", "El Hadj Diop", "Li Na"] * 9),
    "table": "Northgate 3 Eastwick 1\nLos Alamos 2 Las Cruces 2\nDes Moines 0 El Paso 4",
    "quoting_spanish": "“No vamos a cerrar el puente por las lluvias de este fin de semana, "
    "porque la gente lo necesita para ir al trabajo,” the mayor said.",
    "quoting_russian": "The sign read “Мост закрыт до понедельника, проход запрещён всем”.",
    "other_script_names": "Wang Fang (王芳) met Olga Orlova (Ольга Орлова) at the port.",
    "terse": "Police probe blaze; owner denies arson, blames faulty wiring, plans appeal",
}


@pytest.fixture(scope="module")
def records(module_sayso):
    texts = [*OTHER.values(), *ENGLISH.values()]
    lines = "\n".join(json.dumps({"text": text}) for text in texts)
    found = module_sayso.records("extract", "--input-format", "jsonl", stdin=lines, status=None)
    return {record["text"]: record for record in found}


@pytest.mark.parametrize("name", OTHER)
def test_another_language_is_marked_and_not_analysed(records, name):
    record = records[OTHER[name]]
    assert (record["english"], record["statements"], record["dates"]) == (False, [], [])


@pytest.mark.parametrize("name", ENGLISH)
def test_english_is_analysed(records, name):
    assert records[ENGLISH[name]]["english"]
