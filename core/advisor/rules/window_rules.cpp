#include "core/advisor/rules/window_rules.h"

#include "core/advisor/rules/rule_loader.h"
#include "core/io/files.h"
#include "core/io/temporary.h"

#include <QLockFile>

namespace npulens {
namespace {

/// They sort as they are numbered.
QString windowRuleFile(int number) {
    return userRuleFolder() +
           (number == 1 ? "/window.yaml" : QString("/window_%1.yaml").arg(number, 3, 10, QChar('0')));
}

/// Of the files with such a name, whoever wrote them.
std::set<int> takenNumbers() {
    static const QRegularExpression name(R"(^window(?:_(\d{3}))?\.yaml$)", QRegularExpression::CaseInsensitiveOption);
    std::set<int> numbers;
    for (const QString& entry : QDir(userRuleFolder()).entryList(QDir::AllEntries | QDir::System))
        if (const auto match = name.match(entry); match.hasMatch())
            numbers.insert(std::max(1, match.captured(1).toInt()));
    return numbers;
}

void requireToLoad(const QByteArray& text, const QString& replaced, const QStringList& added) {
    const auto folder = makeTemporaryFolder();
    if (!folder->isValid())
        throw unwritableTemporary(systemCause(folder->errorString()));
    const QString trial = folder->filePath("window.yaml");
    writeAtomically(trial, text);
    Diagnostics problems;
    loadSoundRules(withUserRules(QStringList{trial} + added + QStringList{trial}), problems, {replaced});
    if (const auto own = std::ranges::find(problems, trial, &Diagnostic::file); own != problems.end())
        throw Error(own->code, {}, own->cause, Text::tr("Nothing was changed."));
}

void refuseToReplaceUsersFile(const QString& path) {
    if ((QFileInfo::exists(path) || QFileInfo(path).isSymLink()) && !RuleDraft::ofUneditedFile(path))
        throw Error("unwritable-output", path,
                    Text::tr("This file was written or edited by hand, so it is not replaced."),
                    Text::tr("Choose another name."));
}

} // namespace

QStringList windowRuleFiles() {
    QStringList files;
    for (const int number : takenNumbers())
        if (RuleDraft::wasWrittenByWindow(windowRuleFile(number)))
            files << windowRuleFile(number);
    return files;
}

QString currentWindowRuleFile() {
    const std::set<int> numbers = takenNumbers();
    const int last = numbers.empty() ? 0 : *numbers.rbegin();
    return windowRuleFile(last > 0 && RuleDraft::ofUneditedFile(windowRuleFile(last)) ? last : last + 1);
}

RuleDraft windowRules() {
    return RuleDraft::ofUneditedFile(currentWindowRuleFile()).value_or(RuleDraft());
}

void changeWindowRules(const QStringList& added, const std::function<void(RuleDraft&)>& change) {
    constexpr int patienceMs = 2000;
    QLockFile lock(userRuleFolder() + "/window.lock");
    createFolder(userRuleFolder());
    if (!lock.tryLock(patienceMs))
        throw Error("unwritable-output", userRuleFolder(),
                    lock.error() == QLockFile::LockFailedError
                        ? Text::tr("Another window is saving its rules.")
                        : Text::tr("The folder cannot be written (%1).").arg(systemCause(errno)),
                    Text::tr("Nothing was changed."));
    const QString path = currentWindowRuleFile();
    RuleDraft draft = RuleDraft::ofUneditedFile(path).value_or(RuleDraft());
    change(draft);
    requireToLoad(draft.text(), path, added);
    refuseToReplaceUsersFile(path);
    if (!draft.isEmpty())
        writeAtomically(path, draft.text());
    else if (QFile file(path); file.exists() && !file.remove())
        throw unwritable(path, systemCause(file));
}

void saveCopyOfWindowRules(const QString& path) {
    refuseToReplaceUsersFile(path);
    writeAtomically(path, windowRules().text());
}

} // namespace npulens
