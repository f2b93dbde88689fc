#include "app/console.h"
#include "app/inputs.h"
#include "core/data/table_writer.h"

#include <iostream>

namespace ringside {

ExitStatus runTable(const Request& request) {
    const TableFormat format = tableFormatNamed(request.format.empty() ? "csv" : request.format);
    const Inputs inputs = Inputs::open(request);
    const ViewResult result = tabulate(datasetsOf(inputs.sources), inputs.specFor(request));
    for (const std::string& note : result.notes) {
        tell("note: " + note);
    }
    writeTable(result.table, format, std::cout);
    return Done;
}

} // namespace ringside
