#include "app/console.h"
#include "core/analysis/views.h"
#include "core/data/csv_writer.h"

#include <iostream>

namespace ringside {

ExitStatus runTable(const Request& request) {
    const ViewResult result = tabulate(datasetsOf(openAndTell(request)), request.spec);
    for (const std::string& note : result.notes) {
        tell("note: " + note);
    }
    writeCsv(result.table, std::cout);
    return Done;
}

} // namespace ringside
