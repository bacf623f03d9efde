#pragma once

#include "core/gate/gate.h"
#include "widgets/common/page_widget.h"
#include "widgets/common/paths_in_use.h"
#include "widgets/state/command_words.h"

class QComboBox;
class QLabel;

namespace npulens {

class Hint;
class TablePane;

/// Chooses a built-in standard or a file.
class StandardBox : public QWidget, public UsesPaths {
    Q_OBJECT

public:
    explicit StandardBox(const char* name);
    /// The result reads the standard, on any thread, and throws Error.
    std::function<GateOptions()> options() const;
    /// The same, for npulens-cli.
    QStringList arguments() const;
    QStringList usedPaths() const override;

Q_SIGNALS:
    void changed();

private:
    QComboBox* m_standard;
    QLineEdit* m_device;
};

class GateTab : public PageWidget, public HasCommand {
public:
    explicit GateTab(Session& session);
    std::vector<Export> exports() override;
    QStringList command() const override;
    void setTokens(const GivenTokens& tokens);

protected:
    void refresh() override;

private:
    OutputOptions outputs() const;
    /// The work throws Error.
    Work<GateResult> prepare() const;
    void showResult(const GateResult& result, const Text& verdict);

    StandardBox* m_standard;
    std::array<QLineEdit*, 2> m_outputs;
    QComboBox* m_outputKind;
    QLabel* m_verdict;
    Hint* m_notes;
    TablePane* m_checks;
    TablePane* m_unmatched;
    TablePane* m_worst;
    GivenTokens m_tokens;
};

} // namespace npulens
