#pragma once

#include "widgets/common/page_widget.h"
#include "widgets/state/command_words.h"

class QComboBox;

namespace npulens {

class DocumentView;

class AdvicePage : public PageWidget, public HasCommand {
public:
    explicit AdvicePage(Session& session);
    QStringList command() const override;

protected:
    void refresh() override;

private:
    void fillFilters();
    void showAdvice(bool keepPlace);

    DocumentView* m_document;
    QComboBox* m_severity;
    QComboBox* m_category;
    QComboBox* m_rank;
    std::weak_ptr<const Dataset> m_shownData;
    Filter m_shownScope;
};

} // namespace npulens
