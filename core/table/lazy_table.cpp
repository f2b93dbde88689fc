#include "core/table/lazy_table.h"

#include <mutex>

namespace ringside {

struct LazyTable::State {
    std::once_flag once;
    std::function<Table()> read;
    Table table;
};

LazyTable::LazyTable(Table table) : m_state(std::make_shared<State>()) {
    m_state->table = std::move(table);
}

LazyTable::LazyTable(std::function<Table()> read) : m_state(std::make_shared<State>()) {
    m_state->read = std::move(read);
}

const Table& LazyTable::get() const {
    std::call_once(m_state->once, [&state = *m_state] {
        if (state.read) {
            state.table = state.read();
            state.read = nullptr;
        }
    });
    return m_state->table;
}

} // namespace ringside
