"""Names of months and weekdays in the main European languages, folded."""

_MONTH_NAMES = (
    "january jan janvier janv januar janner enero ene gennaio genn janeiro januari stycznia",
    "february feb febr fevrier fevr februar febrero febbraio fevereiro fev februari lutego",
    "march mar mars marz maerz marzo marco maart marts marca",
    "april apr avril avr abril abr aprile kwietnia",
    "may mai mayo maggio maio mei maj maja",
    "june jun juin juni junio giugno junho czerwca",
    "july jul juillet juil juli julio luglio julho lipca",
    "august aug aout agosto augustus augusti sierpnia",
    "september sep sept septembre septiembre settembre setembro wrzesnia",
    "october oct octobre oktober okt octubre ottobre outubro pazdziernika",
    "november nov novembre noviembre novembro listopada",
    "december dec decembre dezember dez diciembre dic dicembre dezembro grudnia",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
#: The names that may also stand before the day.
ENGLISH_MONTHS = frozenset(name for names in _MONTH_NAMES for name in names.split()[:2]) | {"sept", "febr"}

_WEEKDAY_NAMES = (
    "monday mon lundi montag lunes lunedi maandag",
    "tuesday tue tues mardi dienstag martes martedi dinsdag",
    "wednesday wed mercredi mittwoch miercoles mercoledi woensdag",
    "thursday thu thur thurs jeudi donnerstag jueves giovedi donderdag",
    "friday fri vendredi freitag viernes venerdi vrijdag",
    "saturday sat samedi samstag sabado sabato zaterdag",
    "sunday sun dimanche sonntag domingo domenica zondag",
)
WEEKDAYS = frozenset(name for names in _WEEKDAY_NAMES for name in names.split())
