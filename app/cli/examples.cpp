#include "app/cli/examples.h"

namespace npulens {

QStringList examplesOf(const QString& command) {
    static const QStringList all{"info ./profile",
                                 "info --sample --format json",
                                 "ops ./profile --core AI_CPU --by type,line,dtype",
                                 "ops ./profile --rank 0 --by name,shape -o operators.csv",
                                 "advise ./profile",
                                 "advise ./profile --rules team.yaml --fail-on high",
                                 "report ./profile -o report.html",
                                 "report ./profile -o report.xlsx --lang zh",
                                 "cluster ./profile -o out",
                                 "flame ./profile -o flame.svg",
                                 "flame ./profile --by host --rank 0",
                                 "compare ./before ./after --by type,shape",
                                 "compare ./profile ./profile --baseline-rank 0 --candidate-rank 3",
                                 "gate ./before ./after --standard model --junit gate.xml",
                                 "suite list config.yaml --tp 2",
                                 "suite plan config.yaml --devices 8",
                                 "suite table config.yaml --format md",
                                 "suite gate config.yaml --baseline ./baselines --candidate ./candidates"};
    QStringList lines;
    QString previous;
    for (const QString& example : all) {
        const QString word = example.section(' ', 0, 0);
        if (command.isEmpty() ? word != previous : example.startsWith(command + ' '))
            lines << "npulens-cli " + example;
        previous = word;
    }
    return lines;
}

} // namespace npulens
