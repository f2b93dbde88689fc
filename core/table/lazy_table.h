#pragma once

#include "core/table/table.h"

#include <functional>
#include <memory>

namespace ringside {

/// A table that may be read only when it is first asked for. Copies share it, and any thread may ask.
class LazyTable {
public:
    LazyTable(Table table);
    explicit LazyTable(std::function<Table()> read);

    const Table& get() const;

private:
    struct State;
    std::shared_ptr<State> m_state;
};

} // namespace ringside
