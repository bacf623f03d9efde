#pragma once

#include "widgets/common/page_widget.h"

namespace npulens {

class DocumentView;

class AdvicePage : public PageWidget {
public:
    explicit AdvicePage(Session& session);

protected:
    void refresh() override;

private:
    DocumentView* m_document;
    std::weak_ptr<const Dataset> m_shownData;
    Filter m_shownScope;
};

} // namespace npulens
