#include "picking/gpu/Program.h"

#include <QFile>

namespace bw {
namespace {

QByteArray shaderSource(const QByteArray& fileName) // NOLINT(misc-no-recursion)
{
    QFile file(":/shaders/" + fileName);
    if (!file.open(QIODevice::ReadOnly))
        return "#error missing " + fileName + '\n';
    QByteArray source;
    while (!file.atEnd()) {
        const QByteArray line = file.readLine();
        source += line.startsWith("#include") ? shaderSource(line.split('"').value(1)) : line;
    }
    return source;
}

/// Returns what the compiler had to say.
QByteArray attachShader(GLuint program, GLenum stage, const QByteArray& source)
{
    const GLuint shader = gl().glCreateShader(stage);
    const char* characters = source.constData();
    gl().glShaderSource(shader, 1, &characters, nullptr);
    gl().glCompileShader(shader);
    std::array<char, 1024> log{};
    gl().glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    gl().glAttachShader(program, shader);
    gl().glDeleteShader(shader);
    return log.data();
}

} // namespace

Program::Program(Status& status, const char* vertexFile, const char* fragmentFile,
                 const char* variant)
{
    QByteArray header = "#version 330 core\n";
    if (variant != nullptr)
        header += "#define " + QByteArray(variant) + '\n';
    const GLuint program = m_program.name();
    QByteArray log = attachShader(program, GL_VERTEX_SHADER, header + shaderSource(vertexFile));
    log += attachShader(program, GL_FRAGMENT_SHADER, header + shaderSource(fragmentFile));
    gl().glLinkProgram(program);

    GLint linked = GL_FALSE;
    gl().glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE && status) {
        std::array<char, 1024> linkLog{};
        gl().glGetProgramInfoLog(program, linkLog.size(), nullptr, linkLog.data());
        status = failure("The graphics driver refused the shaders %1 and %2. Update the driver. "
                         "It said: %3",
                         QString(vertexFile), QString(fragmentFile),
                         QString::fromUtf8(log + linkLog.data()).trimmed());
    }
}

void Program::use() const
{
    gl().glUseProgram(m_program.name());
}

GLint Program::locationOf(const char* name) const
{
    return gl().glGetUniformLocation(m_program.name(), name);
}

void Program::set(const char* name, bool value) const
{
    gl().glUniform1i(locationOf(name), value ? 1 : 0);
}

void Program::set(const char* name, GLuint value) const
{
    gl().glUniform1ui(locationOf(name), value);
}

void Program::set(const char* name, double value) const
{
    gl().glUniform1f(locationOf(name), static_cast<float>(value));
}

void Program::set(const char* name, const glm::vec2& value) const
{
    gl().glUniform2fv(locationOf(name), 1, &value.x);
}

void Program::set(const char* name, const glm::vec3& value) const
{
    gl().glUniform3fv(locationOf(name), 1, &value.x);
}

void Program::set(const char* name, const glm::vec4& value) const
{
    gl().glUniform4fv(locationOf(name), 1, &value.x);
}

void Program::set(const char* name, const glm::mat3& value) const
{
    gl().glUniformMatrix3fv(locationOf(name), 1, GL_FALSE, &value[0].x);
}

void Program::activateUnitOf(const char* name)
{
    const auto unit = static_cast<GLint>(std::ranges::find(m_samplers, name) - m_samplers.begin());
    if (unit == std::ssize(m_samplers)) {
        m_samplers.emplace_back(name);
        gl().glUniform1i(locationOf(name), unit);
    }
    gl().glActiveTexture(GL_TEXTURE0 + unit);
}

} // namespace bw
