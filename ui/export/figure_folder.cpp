#include "ui/export/figure_folder.h"

#include "core/base/parallel.h"

namespace ringside {

bool FigureFolder::isBusy() const {
    return m_writing.size() >= usableCores() &&
           m_writing.front().wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void FigureFolder::add(const std::string& name, Encoding encode) {
    if (m_writing.size() >= usableCores()) {
        m_writing.front().get();
        m_writing.pop_front();
    }
    m_writing.push_back(
        std::async(std::launch::async, [this, name, encode = std::move(encode)] { m_draft.write(name, encode()); }));
}

void FigureFolder::publish() {
    for (; !m_writing.empty(); m_writing.pop_front()) {
        m_writing.front().get();
    }
    m_draft.publish();
}

} // namespace ringside
