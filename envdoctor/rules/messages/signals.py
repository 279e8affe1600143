"""The signal that ended a process, in the words of a shell, a launcher or a container."""

from __future__ import annotations

import re

from .message import Message, Values, distribution_of

_KINDS = {9: "killed", 4: "illegal-instruction", 7: "bus-error", 8: "segmentation-fault", 11: "segmentation-fault"}
_NUMBERS = {"KILL": 9, "ILL": 4, "BUS": 7, "FPE": 8, "SEGV": 11}
# Windows' statuses. Any other of its errors is a crash.
_KINDS_OF_WINDOWS = {
    0xC0000017: "killed",  # no memory
    0xC000001D: "illegal-instruction",
    0xC000007B: "dll",  # for another processor
    0xC0000135: "dll",  # not found
    0xC0000139: "dll",  # lacks a function
    0xC0000142: "dll",  # failed to start
    0xC000013A: None,  # Ctrl+C
}
# What a shell prints, in the words of glibc's translations.
_KINDS_IN_WORDS = {
    "killed": "Killed|已杀死|強制結束|強制終了|죽었음|Убито|Getötet|Processus arrêté"
    r"|Terminado \(killed\)|Morto|Ucciso",
    "illegal-instruction": "Illegal instruction|非法指令|無效指令|명령어가 잘못됨|Недопустимая инструкция"
    "|Ungültiger Maschinenbefehl|Instruction non permise|Instrucción ilegal|Instrução ilegal|Istruzione non consentita",
    "bus-error": "Bus error|总线错误|匯流排錯誤|バスエラー|버스 오류|Ошибка шины|Bus-Zugriffsfehler|Erreur du bus"
    "|Error del bus|Erro no barramento|Errore di bus",
    "segmentation-fault": "Floating point exception|段错误|程式記憶體區段錯誤|세그멘테이션 오류|Ошибка сегментирования"
    "|Speicherzugriffsfehler|Erreur de segmentation|Violación de segmento|Falha de segmentação|Errore di segmentazione",
}
OUTCOMES = (*_KINDS_IN_WORDS, "dll")
_STATUS = r"(?:exit(?:(?:ed)? (?:unexpectedly )?with)?|return) ?(?:status code|code|status)(?::? | ?= ?)"
_BY_NUMBER = re.compile(rf"(?i)(?:with|by|caught) signal (\d{{1,2}})\b|{_STATUS}(-\d{{1,2}}|1[23]\d)\b")
_BY_NAME = re.compile(r"(?:(?<!closing )(?<!ending )\bsignal:? |<Signals\.)SIG(KILL|ILL|BUS|FPE|SEGV)\b")
_OF_WINDOWS = re.compile(rf"(?i){_STATUS}(?:(-107374\d{{4}}|322122\d{{4}})|(?:\d+ \()?(0xc0000[\da-f]{{3}}))\b")
_BY_A_SHELL = r"(?m)^(?:(?:Fatal Python error: )?(?:{0})(?: ?\(.*\))?|(?:\S+: .{{1,12}}: ?)? ?\d+ (?:{0})(?: .*)?)$"
_CRASHED_THREAD = re.compile(
    r"Current thread 0x\w+[^\n]{0,80} \(most recent call first\):((?:\nFile '[^\n]{1,500}){1,60})"
)
_IN_A_LIBRARY = re.compile(r"-packages/((\w+)[^'\n]*)'")
_IN_A_BINARY = re.compile(r"-packages/(?!torch/)(\w+)[\w./-]{0,200}\.(?:pyd|so|dll)\b|\bPyInit_([a-z]\w+)")
_OF_A_CHILD = re.compile(r"ProcessExited|CalledProcess|ChildFailed|\bsubprocess exited|\bprocess \d+ terminated with")
_LONGEST_STACK = 4000  # in characters
_SHELLS_OFFSET = 128
_LAST_LINES = 1500  # in characters


def ending_signal(message: Message) -> Values:
    """Read the signal, unless an exception has told more or the job was cancelled."""
    ending = message.log.text[-_LAST_LINES:]
    has_traceback = message.event.kind == "exception" and message.event.frames and not _is_of_a_child(message)
    if has_traceback or re.search(r"(?i)cancel|time limit|KeyboardInterrupt", ending):
        return None
    named = _kind_in_words(ending)
    if named:
        return {"outcome": named}
    by_name = _BY_NAME.search(ending)
    if by_name:
        return {"outcome": _KINDS[_NUMBERS[by_name[1]]]}
    of_windows = _OF_WINDOWS.search(ending)
    if of_windows:
        kind = _KINDS_OF_WINDOWS.get(int(of_windows[1] or of_windows[2], 0) % 2**32, "segmentation-fault")
        return {"outcome": kind} if kind else None
    numbers = (abs(int(signal or status)) % _SHELLS_OFFSET for signal, status in _BY_NUMBER.findall(ending))
    return next(({"outcome": _KINDS[number]} for number in numbers if number in _KINDS), None)


def _kind_in_words(ending: str) -> str | None:
    if re.search(r"(?m)^zsh: killed |(?:it/s|s/it)\]?Killed\b", ending):
        return "killed"
    kinds = (kind for kind, words in _KINDS_IN_WORDS.items() if re.search(_BY_A_SHELL.format(words), ending))
    return next(kinds, None)


def crashed_in_library(message: Message) -> Values:
    """Read in faulthandler's stack which library was being imported. torch only loads what others hand to it."""
    stack = _CRASHED_THREAD.search(message.log.whole)
    if not stack or not re.search(r"-packages/[^\n]* in <module>", stack[1]):
        return None
    libraries = _IN_A_LIBRARY.findall(stack[1])
    if not libraries:
        return None
    place, module = next((found for found in libraries if found[1] != "torch"), libraries[0])
    return {"provider": distribution_of(module), "place": place}


def crashed_in_binary(message: Message) -> Values:
    """Name the package of the innermost extension module in a native stack."""
    found = _IN_A_BINARY.search(message.around(0, _LONGEST_STACK))
    return {"provider": distribution_of(found[1] or found[2])} if found else None


def no_other_failure(message: Message) -> Values:
    """Hold where a report that a process has ended is all that the log tells of the failure."""
    others = (event for event in message.log.events if event.kind == "exception" and event is not message.event)
    has_more = any(not _OF_A_CHILD.search(event.exception) for event in others)
    return None if has_more or ending_signal(message) else {}


def _is_of_a_child(message: Message) -> bool:
    return bool(_OF_A_CHILD.search(message.log.message_of(message.event)))
