#include "app/console.h"
#include "app/inputs.h"
#include "cli/wording.h"
#include "core/base/files.h"
#include "core/tuning/tuning_file.h"

#include <iostream>

namespace ringside {

ExitStatus runTune(const Request& request) {
    Request tuning = request;
    tuning.spec.view = "tuning";
    tuning.spec.set("format", tuningTargetNamed(request.format).name);
    const Inputs inputs = Inputs::open(tuning);
    const TuningFile file = tuningFileOf(datasetsOf(inputs.sources), inputs.specFor(tuning));
    for (const Message& note : file.notes) {
        tell(consoleSentence(note));
    }
    if (request.output.empty()) {
        std::cout << file.text;
    } else {
        replaceFile(request.output, file.text);
    }
    return Done;
}

} // namespace ringside
