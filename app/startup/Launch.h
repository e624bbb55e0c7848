#pragma once

#include <QString>

namespace bw {

// Each makes the `QApplication`, and returns the exit status. With no display or no usable OpenGL
// they say so and fail.

/// Opens the editor on `file`, or on the sample level if that is empty.
int runEditor(int argc, char** argv, const QString& file);

/// Runs a script in the main window, and closes it at the script's end.
int runScriptInWindow(int argc, char** argv, const QString& script);

} // namespace bw
